import type { Partition } from "../../api/cluster-types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { Message } from "../../components/message";
import { Meter } from "../../components/meter";
import { useI18n } from "../../i18n/context";
import { orNoLimit } from "../../slurm/partition-words";
import { figureWords } from "../../usage/figures";

function Sentence({ partition }: { partition: Partition }) {
  const { t, format } = useI18n();
  const { state, may_use, why_not, waits, wait_median_s } = partition;
  if (state === "RETIRED") return <Message id="partition.explain.RETIRED" />;
  return (
    <>
      {state !== "UP" && <Message id={`partition.explain.${state}`} />}
      {may_use && <Message id="partition.may_use" />}
      {why_not && (why_not !== "closed" || state === "UP") && <Message id={`refusal.${why_not}`} />}
      {wait_median_s === null ? (
        <Message id="partition.no_waits" />
      ) : (
        <Message
          id={wait_median_s === 0 ? "partition.waits_none" : "partition.waits"}
          values={{ jobs: t.plural("unit.jobs", waits), wait: format.duration(wait_median_s) }}
        />
      )}
    </>
  );
}

function FreeTile({
  figure,
  free,
  all,
}: {
  figure: "free_cpus" | "free_gpus";
  free: number | null;
  all: number | null;
}) {
  const { t, format } = useI18n();
  return (
    <FigureTile {...figureWords(t, figure)} value={format.count(free)}>
      {all && free !== null ? <Meter fraction={free / all} colour="green" /> : null}
      {all ? t("partition.out_of", { count: format.count(all) }) : null}
    </FigureTile>
  );
}

export function PartitionAnswer({ partition }: { partition: Partition }) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const { state, time_limit_s, default_time_s, gpus, jobs_running, wait_p90_s } = partition;
  return (
    <>
      <p class="q-lead">
        <Sentence partition={partition} />
      </p>
      {state !== "RETIRED" && (
        <FigureTiles>
          <FigureTile
            {...figureWords(t, "time_limit")}
            value={orNoLimit(i18n, time_limit_s, format.duration)}
          >
            {default_time_s !== null &&
              t("partition.default_time", { time: format.duration(default_time_s) })}
          </FigureTile>
          <FreeTile figure="free_cpus" free={partition.free_cpus} all={partition.cpus} />
          {gpus ? <FreeTile figure="free_gpus" free={partition.free_gpus} all={gpus} /> : null}
          <FigureTile
            {...figureWords(t, "jobs_pending")}
            value={format.count(partition.jobs_pending)}
          >
            {jobs_running !== null && t("partition.running", { count: format.count(jobs_running) })}
          </FigureTile>
          <FigureTile
            {...figureWords(t, "recent_wait")}
            value={format.duration(partition.wait_median_s)}
          >
            {wait_p90_s === null
              ? t("tile.no_waits")
              : t("tile.p90", { wait: format.duration(wait_p90_s) })}
          </FigureTile>
        </FigureTiles>
      )}
    </>
  );
}
