import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { useI18n } from "../i18n/context";
import { Definition } from "./definition";
import { Icon } from "./icon";

export interface CardProps {
  title: string;
  definition?: string;
  /** The address of the card's data as CSV. */
  csv?: string;
  /** The file's name, where no server gives it one. */
  csvName?: string;
  actions?: ComponentChildren;
  /** A row of controls under the title. */
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, definition, csv, csvName, actions, controls, children }: CardProps) {
  const { t } = useI18n();
  const id = useId();
  return (
    <section class="q-card" aria-labelledby={id}>
      <div class="q-card-head">
        <div class="q-card-title">
          <h2 id={id}>{title}</h2>
          {definition && <Definition term={title} text={definition} />}
        </div>
        <div class="q-card-actions">
          {actions}
          {csv && (
            <a
              class="q-quiet-button"
              href={csv}
              download={csvName ?? true}
              aria-label={t("card.csv_of", { title })}
            >
              <Icon name="download" />
              CSV
            </a>
          )}
        </div>
      </div>
      {controls && <div class="q-card-controls">{controls}</div>}
      {children}
    </section>
  );
}
