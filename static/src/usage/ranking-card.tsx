import { api, csvUrl } from "../api/client";
import type { UsageRow } from "../api/types";
import { Card } from "../components/card";
import { type Column, DataTable } from "../components/data-table";
import { Meter } from "../components/meter";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { ADDITIVE_FIGURES, figureFormat } from "./figures";
import { jobsHref, sharedFilters } from "./filters";
import { displayName } from "./names";
import type { SummaryProps } from "./summary-request";

/** The largest partitions, users or groups by the chart's figure, each a link to its jobs. */
export function RankingCard({
  summary,
  query,
  by,
}: SummaryProps & { by: "partition" | "user" | "group" }) {
  const { t, format } = useI18n();
  const view = useView();
  const { figure } = query;
  const rows = summary.top[by] ?? [];
  const share = (row: UsageRow) => {
    const [part, whole] = [row[figure], summary.total[figure]];
    return part === null || !whole ? null : part / whole;
  };
  const largest = Math.max(...rows.map((row) => share(row) ?? 0)) || 1;

  const nameCell = (row: UsageRow) => {
    const name = row[by];
    const text = <bdi class="q-clipped">{displayName(t, by, name)}</bdi>;
    return name ? <a href={jobsHref(view, query, { [by]: name })}>{text}</a> : text;
  };
  const shareCell = (row: UsageRow) => (
    <span class="q-share">
      <Meter fraction={(share(row) ?? 0) / largest} />
      <span>{format.percent(share(row))}</span>
    </span>
  );
  const columns: Column<UsageRow>[] = [
    { key: by, label: t(`key.${by}`), cell: nameCell },
    { key: "share", label: t(`ranking.share_of_${figure}`), cell: shareCell },
    ...ADDITIVE_FIGURES.map((key) => ({
      key,
      label: t(`chart.${key}`),
      numeric: true,
      from: key === figure ? undefined : ("sm" as const),
      cell: (row: UsageRow) => figureFormat(format, key)(row[key]),
    })),
  ];

  const title = t(`ranking.${by}`);
  return (
    <Card
      title={title}
      csv={csvUrl(api.usage({ ...sharedFilters(query), by: [by], sort: `-${figure}` }))}
    >
      <DataTable label={title} columns={columns} rows={rows} rowKey={(row) => String(row[by])} />
    </Card>
  );
}
