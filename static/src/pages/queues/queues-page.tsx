import { api, type Resource } from "../../api/client";
import type { Partitions } from "../../api/cluster-types";
import { useRefreshed } from "../../api/use-refreshed";
import { useResource } from "../../api/use-resource";
import { Select } from "../../components/choices";
import { EmptyState } from "../../components/empty-state";
import { Loaded } from "../../components/loaded";
import { Notice } from "../../components/notice";
import { PageHeader } from "../../components/page-header";
import { useI18n } from "../../i18n/context";
import { ReadAge, StaleNotices } from "../../slurm/freshness";
import { MaintenanceNotices } from "../../slurm/maintenance";
import { ProseCard } from "../../slurm/prose-card";
import { href, oneOf, setParams } from "../../state/route";
import { useView } from "../../state/view";
import { PlanLink } from "../../wait/plan-link";
import { PartitionTable } from "./partition-table";
import { PriorityCard } from "./priority-card";
import { QueuesAnswer } from "./queues-answer";
import { RetiredCard } from "./retired-card";
import { TrackRecordCard } from "./track-record-card";

const FIRST_READING = "quipu collect\nquipu import cluster --help";

function NothingRead() {
  const { t } = useI18n();
  const { admin } = useView().me;
  return (
    <EmptyState
      icon="layers"
      title={t("empty.queues.title")}
      text={t(admin ? "empty.queues.admin" : "empty.queues.user")}
    >
      {admin && <pre class="q-command">{FIRST_READING}</pre>}
    </EmptyState>
  );
}

function ClusterPicker({ clusters, chosen }: { clusters: string[]; chosen: string | undefined }) {
  const { t } = useI18n();
  return (
    <Select
      label={t("key.cluster")}
      value={chosen ?? ""}
      options={[
        { value: "", label: t("filter.every_cluster") },
        ...clusters.map((name) => ({ value: name, label: name })),
      ]}
      onChange={(cluster) => setParams({ cluster })}
    />
  );
}

function Queues({ first, resource }: { first: Partitions; resource: Resource<Partitions> }) {
  const { t } = useI18n();
  const { me, route } = useView();
  const { reply, failed } = useRefreshed(first, resource);
  const clusters = [...new Set(reply.rows.map(({ cluster }) => cluster))];
  const chosen = oneOf(route.params.cluster, clusters);
  const several = clusters.length > 1;
  const of = <Row extends { cluster: string }>(rows: Row[], cluster = chosen) =>
    rows.filter((row) => cluster === undefined || row.cluster === cluster);

  if (clusters.length === 0) {
    return (
      <>
        <PageHeader title={t("nav.queues")} />
        <NothingRead />
        {me.data.last_day && <TrackRecordCard cluster={undefined} />}
      </>
    );
  }
  return (
    <>
      <PageHeader title={t("nav.queues")}>
        <ReadAge freshness={of(reply.freshness)} />
        {several && <ClusterPicker clusters={clusters} chosen={chosen} />}
        <PlanLink label="plan.when" cluster={chosen} />
      </PageHeader>
      <StaleNotices freshness={of(reply.freshness)} refreshFailed={failed} />
      <QueuesAnswer rows={of(reply.rows)} />
      <MaintenanceNotices rows={of(reply.maintenance)} among={of(reply.rows)} />
      {reply.problems.length > 0 && (
        <Notice tone="warning" icon="alert">
          {t.plural("queues.problems", reply.problems.length)}{" "}
          <a href={href({ page: "status", params: {} })}>{t("fresh.see_status")}</a>
        </Notice>
      )}
      <ProseCard title={t("queues.prose")} prose={reply.prose} />
      {(chosen ? [chosen] : clusters).map((cluster) => (
        <PartitionTable
          key={cluster}
          title={several ? t("queues.table_of", { cluster }) : t("queues.table")}
          cluster={cluster}
          rows={of(reply.rows, cluster)}
          labels={reply.gpu_labels}
        />
      ))}
      {of(reply.priority).map((policy) => (
        <PriorityCard
          key={policy.cluster}
          title={
            several ? t("priority.title_of", { cluster: policy.cluster }) : t("priority.title")
          }
          policy={policy}
          shares={of(reply.fair_share, policy.cluster)}
        />
      ))}
      <TrackRecordCard cluster={chosen} />
      <RetiredCard rows={of(reply.retired)} withCluster={several} />
    </>
  );
}

export function QueuesPage() {
  // Every cluster comes in one reply, so that the picker can name those that never ran a job.
  const resource = api.partitions({ language: useI18n().language });
  return (
    <Loaded from={useResource(resource)} wholePage>
      {(first) => <Queues first={first} resource={resource} />}
    </Loaded>
  );
}
