import type { Format } from "../i18n/format";
import type { Column } from "./data-table";
import { Meter } from "./meter";

/** Each row's part of a whole. The largest bar fills the column, so that small parts can be compared. */
export function shareColumn<Row>(
  format: Format,
  label: string,
  rows: readonly Row[],
  share: (row: Row) => number | null,
): Column<Row> {
  // With nothing to compare it with, a full bar would be read as all.
  const alone = rows.length === 1;
  const largest = (!alone && Math.max(0, ...rows.map((row) => share(row) ?? 0))) || 1;
  return {
    key: "share",
    label,
    cell: (row) => (
      <span class="q-share" data-alone={alone || undefined}>
        <Meter fraction={(share(row) ?? 0) / largest} />
        <span>{format.percent(share(row))}</span>
      </span>
    ),
  };
}

/** Unknown where either is, or the whole is nothing. */
export function partOf(part: number | null, whole: number | null): number | null {
  return part === null || !whole ? null : part / whole;
}
