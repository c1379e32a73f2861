import { numbersCsv } from "../api/client";
import type { Outlook, Quota } from "../api/storage-types";
import { ChartCard } from "../components/chart-card";
import { type Column, DataTable } from "../components/data-table";
import { type Fact, Facts } from "../components/facts";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { growthWords, measureFormat } from "./amounts";
import { outlookAt } from "./fill";
import { methodWords, outlookWords, rangeWords } from "./fill-words";
import { type TrendPoint, trendPoints } from "./trend";
import { TrendChart } from "./trend-chart";

const FIELDS = ["used", "expected", "low", "high", "limit"] as const;

function Reached({ outlook, otherwise }: { outlook: Outlook; otherwise?: Outlook }) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const { today } = useView().calendar;
  const { state, date, enlarged } = outlook;
  const range = rangeWords(i18n, outlook);
  return (
    <>
      <strong>{outlookWords(i18n, outlook)}</strong>
      {state === "expected" && date && date >= today && <small>{format.when(date, today)}</small>}
      {range && <small>{t("outlook.range", { range })}</small>}
      {enlarged && (enlarged.date !== date || enlarged.state !== state) && (
        <small>{t("what_if.enlarged", { date: outlookWords(i18n, enlarged) })}</small>
      )}
      {otherwise && (
        <small>{t("what_if.otherwise", { date: outlookWords(i18n, otherwise) })}</small>
      )}
    </>
  );
}

function Outlooks({ quota: { forecast, measure }, baseline = [] }: Omit<TrendCardProps, "title">) {
  const i18n = useI18n();
  const full = outlookAt(forecast, 1);
  if (!full) return null;
  const { growth_per_month: growth, capacity } = full;
  if (growth === null && capacity === null) return null;
  const reached = (threshold: Outlook["threshold"]): Fact => {
    const outlook = outlookAt(forecast, threshold);
    const words =
      outlook && capacity !== null ? (
        <Reached outlook={outlook} otherwise={outlookAt(baseline, threshold)} />
      ) : null;
    return [threshold === 1 ? "outlook.at_full" : "outlook.at_near", words];
  };
  const pace =
    growth === null ? null : (
      <>
        <strong>{growthWords(i18n.format, measure, growth)}</strong>
        <small>{i18n.t("outlook.a_month")}</small>
      </>
    );
  const method = methodWords(i18n, full);
  return (
    <div class="q-outlooks">
      <Facts facts={[["outlook.growth", pace], reached(0.8), reached(1)]} />
      {method && <p class="q-card-note">{method}</p>}
    </div>
  );
}

interface TrendCardProps {
  title: string;
  quota: Quota;
  /** Of a what-if: the forecast without its assumptions. */
  baseline?: Outlook[];
}

/** One measure's history and forecast, with the dates at which it reaches 80% and 100%. */
export function TrendCard({ title, quota, baseline }: TrendCardProps) {
  const { t, format } = useI18n();
  // The day on which it is full is the point of a what-if, however far off.
  const points = trendPoints(quota, baseline !== undefined);
  const amount = measureFormat(format, quota.measure);
  const columns: Column<TrendPoint>[] = [
    { key: "day", label: t("step.day"), cell: ({ day }) => format.day(day) },
    ...FIELDS.map((key) => ({
      key,
      label: t(`trend.${key}`),
      numeric: true,
      cell: (point: TrendPoint) => amount(point[key]),
    })),
  ];
  const rows = points.map((point) => [point.day, ...FIELDS.map((key) => point[key])]);
  return (
    <ChartCard
      title={title}
      definition={t("definition.trend")}
      csv={numbersCsv(["day", ...FIELDS], rows)}
      csvName={`${quota.filesystem}-${quota.measure}.csv`}
      table={<DataTable label={title} columns={columns} rows={points} rowKey={({ day }) => day} />}
    >
      <TrendChart title={title} quota={quota} points={points} />
      <Outlooks quota={quota} baseline={baseline} />
    </ChartCard>
  );
}
