import { api } from "../../api/client";
import type { Figures } from "../../api/types";
import { useResource } from "../../api/use-resource";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { Loaded } from "../../components/loaded";
import { Message } from "../../components/message";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { periodFilter } from "../../time/period";
import { completedShare, figureWords } from "../../usage/figures";
import { nameFilters } from "../../usage/filters";

function Outcome({ total }: { total: Figures }) {
  const { t, format } = useI18n();
  if (total.jobs_ended === 0) return <Message id="outcomes.none" />;
  if (completedShare(total) === null) return <Message id="jobs.outcomes_unknown" />;
  const troubled = total.jobs_failed + total.jobs_timed_out + total.jobs_out_of_memory;
  const ended = t.plural("jobs.ended", total.jobs_ended);
  return (
    <Message
      id="jobs.sentence"
      values={{ ended, share: format.percent(troubled / total.jobs_ended) }}
    />
  );
}

function Totals({ total }: { total: Figures }) {
  const { t, format } = useI18n();
  const { state, name, id } = useView().route.params;
  return (
    <>
      <p class="q-lead">
        <Outcome total={total} />
        {state || name || id ? ` ${t("jobs.totals_unfiltered")}` : null}
      </p>
      <FigureTiles>
        <FigureTile
          {...figureWords(t, "jobs_submitted")}
          value={format.count(total.jobs_submitted)}
        />
        <FigureTile
          {...figureWords(t, "completed")}
          value={format.percent(completedShare(total))}
        />
        <FigureTile {...figureWords(t, "cpu_hours")} value={format.hours(total.cpu_hours)} />
        <FigureTile {...figureWords(t, "gpu_hours")} value={format.hours(total.gpu_hours)} />
      </FigureTiles>
    </>
  );
}

export function JobTotals() {
  const { route, period } = useView();
  const usage = useResource(api.usage({ ...periodFilter(period), ...nameFilters(route.params) }));
  // The list fails for the same causes, and one message is enough.
  if (usage.error) return null;
  return (
    <Loaded from={usage} shape="figures">
      {({ total }) => <Totals total={total} />}
    </Loaded>
  );
}
