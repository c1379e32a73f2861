import { useI18n } from "../i18n/context";
import type { MessageKey } from "../i18n/translator";

/** Options and commands. The catalogues do not mark them, since terminals print the same messages. */
const TYPED =
  /(--[a-z][a-z-]*|scancel|scontrol (?:release|show reservation)|sacctmgr show runawayjobs|man squeue|quipu (?:import (?:jobs|people|storage)|collect))/;

function withCode(words: string) {
  return words
    .split(TYPED)
    .map((part, index) => (index % 2 === 0 ? part : <code key={part}>{part}</code>));
}

/** A sentence with its values in bold, followed by a space so that another can come after it. */
export function Message({ id, values = {} }: { id: MessageKey; values?: Record<string, string> }) {
  const { t } = useI18n();
  const bold = Object.entries(values).map(
    ([name, value]) => [name, <strong key={name}>{value}</strong>] as const,
  );
  const parts = t.parts(id, Object.fromEntries(bold));
  return <>{parts.map((part) => (typeof part === "string" ? withCode(part) : part))} </>;
}
