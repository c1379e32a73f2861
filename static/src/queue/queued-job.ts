/** What the queue's rows have in common, running or not. */

import type { GpuLabels, QueuedJob } from "../api/cluster-types";
import type { I18n } from "../i18n/context";
import { gpuAmount } from "../slurm/amounts";
import { href } from "../state/route";

export function isPending(job: QueuedJob): boolean {
  return job.state === "PENDING";
}

export function queuedKey({ cluster, id }: QueuedJob): string {
  return `${cluster} ${id}`;
}

/** The row is that job, or some of that array's tasks. */
export function belongsTo(row: QueuedJob, id: string): boolean {
  return row.id === id || row.id.startsWith(`${id}_`);
}

/** Pending tasks lead to their array. */
export function queuedHref({ id, cluster }: QueuedJob): string {
  return href({ page: "jobs", item: id.replace(/_\[.*/, ""), params: { cluster } });
}

/** As `8 CPUs`, `1 GPU (40 GB)`. */
export function sizeWords(i18n: I18n, labels: GpuLabels, job: QueuedJob): string[] {
  return [
    ...(job.tasks && job.tasks > 1 ? [i18n.t.plural("unit.tasks", job.tasks)] : []),
    ...(job.cpus ? [i18n.t.plural("unit.cpus", job.cpus)] : []),
    ...(job.gpus ? [gpuAmount(i18n, labels, job.gpu_type, job.gpus)] : []),
  ];
}

export function reasonKey({ cause, never_starts }: QueuedJob): string {
  return `${cause} ${never_starts}`;
}

/** Pending jobs are alike if they wait for one reason, and running ones if they are of one array. */
function kindOf(job: QueuedJob): string {
  return isPending(job) ? reasonKey(job) : `${job.cluster} ${Number.parseInt(job.id, 10)}`;
}

/** A few of the jobs, in their order: one of each kind before a second of any. */
export function sample(jobs: QueuedJob[], count: number): QueuedJob[] {
  const seen = new Map<string, number>();
  const chosen = jobs
    .map((job) => {
      const turn = seen.get(kindOf(job)) ?? 0;
      seen.set(kindOf(job), turn + 1);
      return { job, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count);
  return jobs.filter((job) => chosen.some((one) => one.job === job));
}

export function taskCount(jobs: QueuedJob[]): number {
  return jobs.reduce((tasks, job) => tasks + (job.tasks ?? 1), 0);
}
