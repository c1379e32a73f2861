import { useRef, useState } from "preact/hooks";
import { useI18n } from "../i18n/context";
import { Card } from "./card";
import { Icon } from "./icon";

/** Lines for a script or a terminal, with a button that copies them. */
export function CopyableCard({ title, text, note }: { title: string; text: string; note: string }) {
  const { t } = useI18n();
  const block = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState<"copy.done" | "copy.selected">();

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copy.done");
    } catch {
      // A portal served over plain HTTP has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome("copy.selected");
    }
  };
  const button = (
    <button
      type="button"
      class="q-quiet-button"
      onClick={copy}
      onBlur={() => setOutcome(undefined)}
    >
      <Icon name={outcome === "copy.done" ? "check" : "copy"} />
      {t("copy.button")}
    </button>
  );
  return (
    <Card title={title} actions={button}>
      <pre class="q-command" ref={block}>
        {text}
      </pre>
      <p class="q-card-note" role="status">
        {outcome ? t(outcome) : note}
      </p>
    </Card>
  );
}
