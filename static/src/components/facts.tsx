import type { ComponentChildren } from "preact";
import { useI18n } from "../i18n/context";
import type { MessageKey } from "../i18n/translator";

export type Fact = [label: MessageKey, value: ComponentChildren];

/** Labelled values in a grid. One that is null is left out. */
export function Facts({ facts }: { facts: Fact[] }) {
  const { t } = useI18n();
  return (
    <dl class="q-facts">
      {facts
        .filter(([, value]) => value !== null)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{t(label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
