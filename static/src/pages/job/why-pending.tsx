import { api } from "../../api/client";
import type { Queue } from "../../api/cluster-types";
import type { Job } from "../../api/types";
import { useRefreshed } from "../../api/use-refreshed";
import { useResource } from "../../api/use-resource";
import { Card } from "../../components/card";
import { Loaded } from "../../components/loaded";
import { useI18n } from "../../i18n/context";
import { CauseAndAdvice, Outlook, PendingDetails } from "../../queue/pending-reason";
import { belongsTo, isPending } from "../../queue/queued-job";
import { ReadAge, StaleNotices } from "../../slurm/freshness";

type JobName = Pick<Job, "id" | "cluster">;

function queueOf({ id, cluster }: JobName) {
  return api.queue({ id, cluster });
}

/** Shown only while the queue has the job, or some of its tasks, as pending. */
export function WhyPending({ job, first }: { job: JobName; first: Queue }) {
  const { t } = useI18n();
  const { reply, failed } = useRefreshed(first, queueOf(job));
  const row = reply.rows.find((queued) => isPending(queued) && belongsTo(queued, job.id));
  if (!row) return null;
  return (
    <Card
      title={t(row.id === job.id ? "now.why" : "now.why_tasks")}
      definition={t("definition.pending")}
      actions={<ReadAge freshness={reply.freshness} />}
    >
      <StaleNotices freshness={reply.freshness} refreshFailed={failed} />
      <div class="q-waiting" data-tone={row.never_starts ? "bad" : undefined}>
        <CauseAndAdvice job={row} />
        <Outlook job={row} labels={reply.gpu_labels} />
      </div>
      <PendingDetails job={row} />
    </Card>
  );
}

export function PendingJob({ job }: { job: JobName }) {
  const queue = useResource(queueOf(job));
  // The rest of the page stands without it.
  if (queue.error || queue.answer?.reply.rows.length === 0) return null;
  return (
    <Loaded from={queue} shape="table">
      {(first) => <WhyPending job={job} first={first} />}
    </Loaded>
  );
}
