import { useI18n } from "../i18n/context";
import { Icon } from "./icon";
import { Popover } from "./popover";

/** A small button that tells exactly what a figure means. */
export function Definition({ term, text }: { term: string; text: string }) {
  const { t } = useI18n();
  return (
    <Popover
      buttonClass="q-info-button"
      label={t("definition.of", { term })}
      button={<Icon name="info" />}
    >
      {() => (
        <p class="q-definition" role="note">
          <strong>{term}</strong>
          {text}
        </p>
      )}
    </Popover>
  );
}
