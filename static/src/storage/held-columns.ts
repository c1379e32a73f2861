import type { Held } from "../api/storage-types";
import type { Column } from "../components/data-table";
import { partOf, shareColumn } from "../components/share-column";
import type { I18n } from "../i18n/context";
import { MEASURES, measureFormat } from "./amounts";

export function amountColumns({ t, format }: I18n): Column<Held>[] {
  return MEASURES.map((measure) => ({
    key: measure,
    label: t(`measure.${measure}`),
    numeric: true,
    sortable: true,
    cell: (row) => measureFormat(format, measure)(row[measure]),
  }));
}

/** Space and files, after the share of whichever the table is sorted by. */
export function heldColumns(i18n: I18n, rows: readonly Held[], total: Held, sort: string) {
  const measure = sort.endsWith("files") ? "files" : "bytes";
  const share = shareColumn(i18n.format, i18n.t(`storage.share_of_${measure}`), rows, (row) =>
    partOf(row[measure], total[measure]),
  );
  return [{ ...share, from: "sm" as const }, ...amountColumns(i18n)];
}
