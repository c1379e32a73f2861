import type { GpuLabels, QueuedJob } from "../api/cluster-types";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { queuedHref, sizeWords } from "./queued-job";

/** Which job it is: its name as a link, then its id, whose it is if not the reader's, and its size. */
export function JobLine({ job, labels }: { job: QueuedJob; labels: GpuLabels }) {
  const i18n = useI18n();
  const { me } = useView();
  const facts = [
    job.id,
    ...(job.user === me.user ? [] : [job.user]),
    ...(me.data.clusters.length > 1 ? [job.cluster] : []),
    job.partitions.join(", "),
    ...sizeWords(i18n, labels, job),
  ];
  return (
    <div class="q-job-line">
      <a href={queuedHref(job)} title={job.name ?? undefined}>
        <bdi>{job.name || i18n.t("job.title", { id: job.id })}</bdi>
      </a>
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </div>
  );
}
