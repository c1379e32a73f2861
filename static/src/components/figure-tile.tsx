import type { ComponentChildren } from "preact";
import { useI18n } from "../i18n/context";
import { UNKNOWN } from "../i18n/format";
import { Definition } from "./definition";

interface FigureTileProps {
  label: string;
  definition: string;
  /** Already formatted. */
  value: string;
  /** A line under the value, such as its change. */
  note?: ComponentChildren;
  /** At the foot: a sparkline, a meter or a few words. */
  children?: ComponentChildren;
}

export function FigureTile({ label, definition, value, note, children }: FigureTileProps) {
  const { t } = useI18n();
  const unknown = value === UNKNOWN;
  return (
    <li class="q-tile">
      <div class="q-tile-label">
        <span>{label}</span>
        <Definition term={label} text={definition} />
      </div>
      <div class="q-tile-value" data-unknown={unknown || undefined}>
        <span style={{ "--q-digits": value.match(/\d/g)?.length }}>
          {unknown ? t("value.unknown") : value}
        </span>
      </div>
      {note && <div class="q-tile-note">{note}</div>}
      {children && <div class="q-tile-foot">{children}</div>}
    </li>
  );
}

export function FigureTiles({ children }: { children: ComponentChildren }) {
  return <ul class="q-tiles">{children}</ul>;
}
