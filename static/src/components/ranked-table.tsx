import { useState } from "preact/hooks";
import { type Column, DataTable } from "./data-table";
import { Folded } from "./folded";

interface RankedTableProps<Row> {
  label: string;
  rows: readonly Row[];
  rowKey(row: Row): string;
  /** As a table spells its order. A sortable column's key names a number in the rows. */
  initial: string;
  columns(sort: string): Column<Row>[];
}

const FEW = 8;

/** A table that is sorted in the page, and shows its first rows until asked for the rest. */
export function RankedTable<Row extends object>({
  rows,
  initial,
  columns,
  ...table
}: RankedTableProps<Row>) {
  const [by, setBy] = useState(initial);
  const sign = by.startsWith("-") ? -1 : 1;
  const rank = (row: Row) => {
    const value: unknown = Reflect.get(row, by.replace(/^-/, ""));
    // The unknown go last in either order.
    return typeof value === "number" ? sign * value : Number.MAX_VALUE;
  };
  return (
    <Folded items={[...rows].sort((a, b) => rank(a) - rank(b))} few={FEW}>
      {(shown) => (
        <DataTable {...table} columns={columns(by)} rows={shown} sort={{ by, onChange: setBy }} />
      )}
    </Folded>
  );
}
