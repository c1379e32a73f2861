import type { GpuLabels, QueuedJob } from "../api/cluster-types";
import { Meter } from "../components/meter";
import { useI18n } from "../i18n/context";
import { StateBadge } from "../jobs/state-badge";
import { JobLine } from "./job-line";

const NEAR_THE_LIMIT = 0.9;

/** How far a job is into its time limit. */
export function Progress({ job }: { job: QueuedJob }) {
  const { t, format } = useI18n();
  const { elapsed_s: elapsed, time_limit_s: limit } = job;
  if (elapsed === null) return null;
  const values = { elapsed: format.duration(elapsed), limit: format.duration(limit) };
  if (!limit) return <p class="q-progress">{t("now.elapsed", values)}</p>;
  const near = elapsed / limit >= NEAR_THE_LIMIT;
  return (
    <p class="q-progress">
      <Meter fraction={elapsed / limit} colour={near ? "amber" : "blue"} />
      <span>{t(near ? "now.near_limit" : "now.elapsed_of", values)}</span>
    </p>
  );
}

export function RunningJob({ job, labels }: { job: QueuedJob; labels: GpuLabels }) {
  return (
    <li>
      <JobLine job={job} labels={labels} />
      {job.state !== "RUNNING" && <StateBadge state={job.state} />}
      <Progress job={job} />
    </li>
  );
}
