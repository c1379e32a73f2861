import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type JobsQuery, type QueueQuery } from "../api/client";
import type { Queue, QueuedJob } from "../api/cluster-types";
import type { JobPage } from "../api/types";
import { useRefreshed } from "../api/use-refreshed";
import type { Loadable } from "../api/use-resource";
import { Card } from "../components/card";
import { FoldButton } from "../components/folded";
import { Icon } from "../components/icon";
import { Awaited } from "../components/loaded";
import { useI18n } from "../i18n/context";
import { ReadAge, StaleNotices } from "../slurm/freshness";
import { href } from "../state/route";
import { useView } from "../state/view";
import { PendingList } from "./pending-list";
import { isPending, queuedKey, sample, taskCount } from "./queued-job";
import { RunningJob } from "./running-job";

/** About the same height, side by side. */
const AT_FIRST = { PENDING: 2, RUNNING: 4 };

interface SectionProps {
  state: keyof typeof AT_FIRST;
  jobs: QueuedJob[];
  /** In tasks, with those that the reply left out. */
  total: number;
  query: QueueQuery;
  children(shown: QueuedJob[]): ComponentChildren;
}

function Section({ state, jobs, total, query, children }: SectionProps) {
  const { t, format } = useI18n();
  const [whole, setWhole] = useState(false);
  if (total === 0 && jobs.length === 0) return null;
  const hidden = jobs.length - AT_FIRST[state];
  const leftOut = total - taskCount(jobs);
  const hopeless = taskCount(jobs.filter((job) => job.never_starts));
  return (
    <div data-state={state}>
      <h3>
        {t(`now.${state}`)} <span>{format.count(total)}</span>
        {hopeless > 1 && <em>{t.plural("now.never_count", hopeless)}</em>}
      </h3>
      {children(whole ? jobs : sample(jobs, AT_FIRST[state]))}
      {hidden > 0 && <FoldButton open={whole} hidden={hidden} onChange={setWhole} />}
      {leftOut > 0 && (whole || hidden <= 0) && (
        <a class="q-quiet-button" href={href({ page: "jobs", params: { ...query, state } })}>
          {t("now.left_out", { count: format.count(leftOut) })}
          <Icon name="right" />
        </a>
      )}
    </div>
  );
}

function QueueCard({ first, query }: { first: Queue; query: QueueQuery }) {
  const { t } = useI18n();
  const { me } = useView();
  const { reply, failed } = useRefreshed(first, api.queue(query));
  const { rows, total, freshness, gpu_labels: labels } = reply;
  // Those that can never start come first, since waiting will not help them.
  const pending = rows
    .filter(isPending)
    .sort((a, b) => Number(b.never_starts) - Number(a.never_starts));
  const own = query.user ? query.user === me.user : !query.group && !me.admin;
  return (
    <Card
      title={t(own ? "now.own_title" : "now.title")}
      definition={t("definition.now")}
      actions={<ReadAge freshness={freshness} />}
    >
      <StaleNotices freshness={freshness} refreshFailed={failed} />
      {rows.length === 0 ? (
        <p class="q-card-note">{t("now.none")}</p>
      ) : (
        <div class="q-now">
          <Section state="PENDING" jobs={pending} total={total.pending} query={query}>
            {(jobs) => <PendingList jobs={jobs} labels={labels} />}
          </Section>
          <Section
            state="RUNNING"
            jobs={rows.filter((job) => !isPending(job))}
            total={total.running}
            query={query}
          >
            {(jobs) => (
              <ul class="q-queued">
                {jobs.map((job) => (
                  <RunningJob key={queuedKey(job)} job={job} labels={labels} />
                ))}
              </ul>
            )}
          </Section>
        </div>
      )}
    </Card>
  );
}

/** What runs and waits now, from a list of jobs that included the queue. A site that reads no queue has no card. */
export function JobsNow({ jobs: { answer, loading } }: { jobs: Loadable<JobPage, JobsQuery> }) {
  if (!answer && loading) return <Awaited />;
  if (!answer?.reply.queue?.freshness.length) return null;
  const { user, group, cluster, partition, id } = answer.query;
  // Someone who looks up one finished job need not be told that it does not run.
  if (id && answer.reply.queue.rows.length === 0) return null;
  return <QueueCard first={answer.reply.queue} query={{ user, group, cluster, partition, id }} />;
}
