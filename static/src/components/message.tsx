import { useI18n } from "../i18n/context";
import type { MessageKey } from "../i18n/translator";

/** A sentence with its values in bold, followed by a space so that another can come after it. */
export function Message({ id, values = {} }: { id: MessageKey; values?: Record<string, string> }) {
  const { t } = useI18n();
  const bold = Object.entries(values).map(
    ([name, value]) => [name, <strong key={name}>{value}</strong>] as const,
  );
  return <>{t.parts(id, Object.fromEntries(bold))} </>;
}
