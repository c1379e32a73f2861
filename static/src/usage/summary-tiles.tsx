import { FigureTile, FigureTiles } from "../components/figure-tile";
import { Meter } from "../components/meter";
import { Sparkline } from "../components/sparkline";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { Change } from "./change";
import { ADDITIVE_FIGURES, completedShare, figureFormat, figureWords } from "./figures";
import { summaryBuckets, valuesByStep } from "./series";
import type { SummaryProps } from "./summary-request";

/** The large figures of a dashboard, each against the period before. */
export function SummaryTiles({
  summary,
  query,
  withUsers,
}: SummaryProps & { withUsers?: boolean }) {
  const { t, format } = useI18n();
  const { calendar } = useView();
  const { total, waits, rows } = summary;
  // Against days that were never imported, everything would seem to have grown.
  const previous =
    summary.previous && summary.previous.from >= calendar.first ? summary.previous : undefined;
  const steps = summaryBuckets(summary, query.step);
  const completed = completedShare(total);

  return (
    <div>
      <FigureTiles>
        {ADDITIVE_FIGURES.map((figure) => (
          <FigureTile
            key={figure}
            {...figureWords(t, figure)}
            value={figureFormat(format, figure)(total[figure])}
            note={<Change now={total[figure]} before={previous?.total[figure]} />}
          >
            <Sparkline
              values={valuesByStep(rows, steps, query.step, figure).map((value) => value ?? 0)}
            />
          </FigureTile>
        ))}
        {withUsers ? (
          <FigureTile
            {...figureWords(t, "users")}
            value={format.count(total.users)}
            note={<Change now={total.users} before={previous?.total.users} />}
          >
            {total.users > 0 &&
              t("tile.per_user", { hours: format.hours(total.cpu_hours / total.users) })}
          </FigureTile>
        ) : (
          <FigureTile
            {...figureWords(t, "completed")}
            value={format.percent(completed)}
            note={
              <Change
                now={completed}
                before={previous && completedShare(previous.total)}
                kind="rate"
                better="higher"
              />
            }
          >
            {completed !== null && <Meter fraction={completed} colour="green" />}
          </FigureTile>
        )}
        <FigureTile
          {...figureWords(t, "wait")}
          value={format.duration(waits.median_s)}
          note={
            <Change
              now={waits.median_s}
              before={previous?.waits.median_s}
              kind="duration"
              better="lower"
            />
          }
        >
          {waits.p90_s === null
            ? t("tile.no_waits")
            : t("tile.p90", { wait: format.duration(waits.p90_s) })}
        </FigureTile>
        <FigureTile
          {...figureWords(t, "cpu_efficiency")}
          value={format.percent(total.cpu_efficiency)}
          note={
            <Change
              now={total.cpu_efficiency}
              before={previous?.total.cpu_efficiency}
              kind="rate"
              better="higher"
            />
          }
        >
          {total.cpu_efficiency === null ? (
            t("tile.no_efficiency")
          ) : (
            <Meter fraction={total.cpu_efficiency} />
          )}
        </FigureTile>
      </FigureTiles>
      {summary.previous && (
        <p class="q-caption">
          {previous
            ? t("change.against", { range: format.range(previous) })
            : t("change.no_earlier")}
        </p>
      )}
    </div>
  );
}
