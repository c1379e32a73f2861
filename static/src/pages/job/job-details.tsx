import type { ComponentChildren } from "preact";
import type { Job } from "../../api/types";
import { Card } from "../../components/card";
import { type Fact, Facts } from "../../components/facts";
import { useI18n } from "../../i18n/context";
import { isArray } from "../../jobs/job-address";
import { href } from "../../state/route";
import { displayName } from "../../usage/names";

/** What the accounting says of the job; what it does not say is left out. */
export function JobDetails({ job }: { job: Job }) {
  const { t, format } = useI18n();
  const known = <Value,>(value: Value | null, show: (value: Value) => ComponentChildren) =>
    value === null ? null : show(value);
  const arrayLink = (id: number) => (
    <a href={href({ page: "jobs", item: String(id), params: { cluster: job.cluster } })}>{id}</a>
  );
  const gpuType = job.gpu_type && job.gpu_type !== "untyped" ? ` (${job.gpu_type})` : "";

  const facts: Fact[] = [
    ["job.id", job.id],
    ["job.array", isArray(job) ? null : known(job.array_id, arrayLink)],
    ["key.user", job.user],
    ["key.group", displayName(t, "group", job.group)],
    ["key.account", job.account],
    ["key.cluster", job.cluster],
    ["key.partition", job.partition],
    ["key.qos", job.qos],
    ["job.submitted", isArray(job) ? format.second(job.submit) : null],
    [
      "job.time_limit",
      job.time_unlimited ? t("job.unlimited") : known(job.time_limit_s, format.duration),
    ],
    ["job.nodes", known(job.nodes, format.count)],
    ["job.cpus", known(job.cpus, format.count)],
    ["job.gpus", job.gpus ? format.count(job.gpus) + gpuType : null],
    ["use.memory", known(job.memory_mib, format.memory)],
    ["job.exit_code", job.start && job.end && !isArray(job) ? job.exit_code : null],
    ["job.signal", job.signal || null],
    ["job.node_list", isArray(job) ? null : job.node_list],
  ];
  return (
    <Card title={t("job.details")}>
      <Facts facts={facts} />
    </Card>
  );
}
