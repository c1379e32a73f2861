import type { Partition } from "../../api/cluster-types";
import { FigureTile, FigureTiles } from "../../components/figure-tile";
import { Message } from "../../components/message";
import { useI18n } from "../../i18n/context";
import { partitionHref } from "../../slurm/partition-words";
import { figureWords } from "../../usage/figures";

type Figure = "free_cpus" | "free_gpus" | "jobs_running" | "jobs_pending" | "wait_median_s";

/** Under this, nobody would call it a wait. */
const PROMPT_S = 60;

/** Of equals, the default partition, then the one that most jobs go to. */
function highest(rows: Partition[], figure: Figure): Partition | undefined {
  const [top] = rows
    .filter((row) => row[figure] !== null)
    .sort(
      (a, b) =>
        Number(b[figure]) - Number(a[figure]) ||
        Number(b.is_default) - Number(a.is_default) ||
        b.waits - a.waits,
    );
  return top;
}

function sum(rows: Partition[], figure: Figure): number | null {
  const known = rows.flatMap((row) => row[figure] ?? []);
  return known.length > 0 ? known.reduce((a, b) => a + b) : null;
}

function Sentence({ rows, open }: { rows: Partition[]; open: Partition[] }) {
  const { format } = useI18n();
  const slowest = highest(open, "wait_median_s");
  const counts = { open: format.count(open.length), all: format.count(rows.length) };
  return (
    <p class="q-lead">
      {rows.some(({ may_use }) => may_use === null) ? (
        <Message id="queues.access_unknown" values={counts} />
      ) : (
        <Message
          id={open.length === rows.length ? "queues.access_all" : "queues.access"}
          values={counts}
        />
      )}
      {slowest && (
        <Message
          id={Number(slowest.wait_median_s) < PROMPT_S ? "queues.prompt" : "queues.slowest"}
          values={{ name: slowest.name, wait: format.duration(slowest.wait_median_s) }}
        />
      )}
    </p>
  );
}

/** Partitions share nodes, so what is free in them cannot be added up: the tiles name the emptiest. */
export function QueuesAnswer({ rows }: { rows: Partition[] }) {
  const { t, format } = useI18n();
  const open = rows.filter(({ may_use }) => may_use !== false);
  const starting = open.filter(({ state }) => state === "UP");
  const link = (row: Partition) => <a href={partitionHref(row)}>{row.name}</a>;

  const free = (figure: "free_cpus" | "free_gpus") => {
    // Idle CPUs beside busy GPUs are no invitation to a job that needs only CPUs.
    const meant = starting.filter(({ gpus }) => Boolean(gpus) === (figure === "free_gpus"));
    const row = highest(meant.length > 0 ? meant : starting, figure);
    return (
      <FigureTile {...figureWords(t, `most_${figure}`)} value={format.count(row?.[figure])}>
        {row?.[figure] ? t.parts("queues.in", { name: link(row) }) : null}
      </FigureTile>
    );
  };
  const jobs = (figure: "jobs_running" | "jobs_pending") => {
    const row = highest(rows, figure);
    return (
      <FigureTile {...figureWords(t, figure)} value={format.count(sum(rows, figure))}>
        {row?.[figure] ? t.parts("queues.most_in", { name: link(row) }) : null}
      </FigureTile>
    );
  };
  return (
    <>
      <Sentence rows={rows} open={open} />
      <FigureTiles>
        {starting.length > 0 && free("free_cpus")}
        {starting.some(({ gpus }) => gpus) && free("free_gpus")}
        {jobs("jobs_running")}
        {jobs("jobs_pending")}
      </FigureTiles>
    </>
  );
}
