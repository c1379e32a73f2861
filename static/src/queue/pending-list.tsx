import { useState } from "preact/hooks";
import type { GpuLabels, QueuedJob } from "../api/cluster-types";
import { Icon } from "../components/icon";
import { useI18n } from "../i18n/context";
import { JobLine } from "./job-line";
import { CauseAndAdvice, Outlook, PendingDetails } from "./pending-reason";
import { queuedKey, reasonKey } from "./queued-job";

function PendingJob({ job, labels }: { job: QueuedJob; labels: GpuLabels }) {
  const { t } = useI18n();
  const [open, setOpen] = useState(false);
  return (
    <li>
      <div class="q-pending-head">
        <JobLine job={job} labels={labels} />
        <button
          type="button"
          class="q-quiet-button"
          aria-label={t("now.details_of", { id: job.id })}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          <span class="d-none d-sm-inline">{t("job.details")}</span>
          <Icon name={open ? "down" : "right"} />
        </button>
      </div>
      <Outlook job={job} labels={labels} />
      {open && <PendingDetails job={job} />}
    </li>
  );
}

/** Jobs that wait for the same cause share its explanation. */
export function PendingList({ jobs, labels }: { jobs: QueuedJob[]; labels: GpuLabels }) {
  const firsts = jobs.filter(
    (job) => job === jobs.find((any) => reasonKey(any) === reasonKey(job)),
  );
  return (
    <>
      {firsts.map((first) => (
        <div
          key={reasonKey(first)}
          class="q-waiting"
          data-tone={first.never_starts ? "bad" : undefined}
        >
          <CauseAndAdvice job={first} />
          <ul class="q-queued">
            {jobs
              .filter((job) => reasonKey(job) === reasonKey(first))
              .map((job) => (
                <PendingJob key={queuedKey(job)} job={job} labels={labels} />
              ))}
          </ul>
        </div>
      ))}
    </>
  );
}
