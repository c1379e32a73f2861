import { api, csvUrl } from "../api/client";
import { Card } from "../components/card";
import { Swatch } from "../components/colours";
import { type Column, DataTable } from "../components/data-table";
import { ShareBar } from "../components/meter";
import { useI18n } from "../i18n/context";
import { OUTCOMES, type Outcome } from "../jobs/states";
import { useView } from "../state/view";
import { jobsHref, sharedFilters } from "./filters";
import type { SummaryProps } from "./summary-request";

export function OutcomesCard({ summary: { total }, query }: SummaryProps) {
  const { t, format } = useI18n();
  const view = useView();
  const title = t("outcomes.title");

  const columns: Column<Outcome>[] = [
    {
      key: "outcome",
      label: t("outcomes.outcome"),
      cell: ({ figure, states, colour, label }) => (
        <span class="q-keyed">
          <Swatch colour={colour} />
          {total[figure] > 0 ? (
            <a href={jobsHref(view, query, { state: states })}>{t(label)}</a>
          ) : (
            t(label)
          )}
        </span>
      ),
    },
    {
      key: "jobs",
      label: t("chart.jobs_submitted"),
      numeric: true,
      cell: ({ figure }) => format.count(total[figure]),
    },
    {
      key: "share",
      label: t("outcomes.share"),
      numeric: true,
      cell: ({ figure }) => format.percent(total[figure] / total.jobs_ended),
    },
  ];

  return (
    <Card
      title={title}
      definition={t("definition.outcomes")}
      csv={csvUrl(api.usage({ ...sharedFilters(query), by: ["partition"] }))}
    >
      {total.jobs_ended === 0 ? (
        <p class="q-card-note">{t("outcomes.none")}</p>
      ) : (
        <>
          <ShareBar
            shares={OUTCOMES.map(({ figure, colour }) => ({
              key: figure,
              value: total[figure],
              colour,
            }))}
          />
          <DataTable
            label={title}
            columns={columns}
            rows={OUTCOMES}
            rowKey={({ figure }) => figure}
          />
        </>
      )}
      {total.jobs_never_started > 0 && (
        <p class="q-card-note">{t.plural("outcomes.never_started", total.jobs_never_started)}</p>
      )}
    </Card>
  );
}
