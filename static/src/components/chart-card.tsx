import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useI18n } from "../i18n/context";
import { Card, type CardProps } from "./card";
import { Icon } from "./icon";

interface ChartCardProps extends Omit<CardProps, "actions"> {
  csv: string;
  /** The same data as the chart, for those who cannot or would rather not read a picture. */
  table: ComponentChildren;
}

export function ChartCard({ table, children, ...card }: ChartCardProps) {
  const { t } = useI18n();
  const [asTable, setAsTable] = useState(false);
  const toggle = (
    <button type="button" class="q-quiet-button" onClick={() => setAsTable(!asTable)}>
      <Icon name={asTable ? "chart" : "table"} />
      {t(asTable ? "card.chart" : "card.table")}
    </button>
  );
  return (
    <Card {...card} actions={toggle}>
      {asTable ? <div class="q-chart-table">{table}</div> : children}
    </Card>
  );
}
