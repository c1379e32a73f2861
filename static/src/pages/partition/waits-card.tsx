/** The typical wait for each hour of the week, as a heat map and as its table. */

import { Fragment } from "preact";
import { numbersCsv } from "../../api/client";
import type { PartitionDetail } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { ChartCard } from "../../components/chart-card";
import { type Column, DataTable } from "../../components/data-table";
import { type I18n, useI18n } from "../../i18n/context";

type Hour = PartitionDetail["waits_by_hour"][number];

/** Fixed, so that a shade means the same wait in every partition. */
const SHADES_UNDER_S = [60, 15 * 60, 3600, 6 * 3600] as const;

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];
const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function when({ format }: I18n, { weekday, hour }: Hour): string {
  return `${format.dayOfWeek(weekday)} ${format.hourOfDay(hour)}`;
}

function csvOf(hours: Hour[]): string {
  return numbersCsv(
    ["weekday", "hour", "waits", "median_s"],
    hours.map((row) => [row.weekday, row.hour, row.waits, row.median_s]),
  );
}

function Legend() {
  const { t, format } = useI18n();
  const labels = [
    ...SHADES_UNDER_S.map((bound) => t("waits.under", { time: format.duration(bound) })),
    t("waits.longer"),
  ];
  return (
    <ul class="q-legend">
      {labels.map((label, shade) => (
        <li key={label} class="q-keyed">
          <span class="q-heat" data-shade={shade} />
          {label}
        </li>
      ))}
      <li class="q-keyed">
        <span class="q-heat" />
        {t("waits.no_jobs")}
      </li>
    </ul>
  );
}

function HeatMap({ hours }: { hours: Hour[] }) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const cell = (weekday: number, hour: number) => {
    const row = hours.find((any) => any.weekday === weekday && any.hour === hour);
    if (!row) return <span key={hour} class="q-heat" />;
    return (
      <span
        key={hour}
        class="q-heat"
        data-shade={SHADES_UNDER_S.filter((bound) => row.median_s >= bound).length}
        title={`${when(i18n, row)}: ${format.duration(row.median_s)} (${t.plural("unit.jobs", row.waits)})`}
      />
    );
  };
  return (
    <div class="q-heat-map" role="img" aria-label={t("waits.description")}>
      {WEEKDAYS.map((weekday) => (
        <Fragment key={weekday}>
          <small>{format.dayOfWeek(weekday)}</small>
          {HOURS.map((hour) => cell(weekday, hour))}
        </Fragment>
      ))}
      <small />
      {HOURS.filter((hour) => hour % 4 === 0).map((hour) => (
        <small key={hour} data-hour>
          {format.hourOfDay(hour)}
        </small>
      ))}
    </div>
  );
}

export function WaitsCard({ waits_by_hour: hours }: PartitionDetail) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const title = t("waits.title");
  if (hours.length === 0) {
    return (
      <Card title={title}>
        <p class="q-card-note">{t("waits.none")}</p>
      </Card>
    );
  }
  const columns: Column<Hour>[] = [
    { key: "hour", label: t("waits.hour"), cell: (row) => when(i18n, row) },
    {
      key: "waits",
      label: t("chart.jobs_submitted"),
      numeric: true,
      cell: (row) => format.count(row.waits),
    },
    {
      key: "median",
      label: t("figure.wait"),
      numeric: true,
      cell: (row) => format.duration(row.median_s),
    },
  ];
  return (
    <ChartCard
      title={title}
      definition={t("definition.waits_by_hour")}
      csv={csvOf(hours)}
      csvName="waits-by-hour.csv"
      table={
        <DataTable
          label={title}
          columns={columns}
          rows={hours}
          rowKey={(row) => `${row.weekday} ${row.hour}`}
        />
      }
    >
      <HeatMap hours={hours} />
      <Legend />
    </ChartCard>
  );
}
