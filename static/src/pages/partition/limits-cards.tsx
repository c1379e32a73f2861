/** What a job may ask for in a partition, and what Slurm makes of the request. */

import type { Limit, Partition, PartitionDetail } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { Message } from "../../components/message";
import { type I18n, useI18n } from "../../i18n/context";
import { limitSentences, type Sentence } from "../../slurm/limit-words";
import { useView } from "../../state/view";

function settings({ format }: I18n, partition: Partition): Sentence[] {
  const say = (id: Sentence["id"], value: number | null, show: (value: number) => string) =>
    value === null ? [] : [{ id, values: { amount: show(value) } }];
  return [
    ...say("limit.memory_per_cpu", partition.max_mem_per_cpu_mib, format.memory),
    ...say("limit.memory_per_node", partition.max_mem_per_node_mib, format.memory),
    ...say("limit.default_time", partition.default_time_s, format.duration),
    ...say("limit.default_memory_per_cpu", partition.default_mem_per_cpu_mib, format.memory),
    ...say("limit.default_memory_per_node", partition.default_mem_per_node_mib, format.memory),
  ];
}

function Preemption({ preemption }: Pick<PartitionDetail, "preemption">) {
  const { format } = useI18n();
  if (!preemption) return <Message id="preempt.never" />;
  const { mode, grace_s, by_kind, by } = preemption;
  return (
    <>
      <Message id={`preempt.${mode}`} />
      {by.length > 0 && (
        <Message id={`preempt.by_${by_kind}`} values={{ names: format.list(by) }} />
      )}
      {grace_s > 0 && mode !== "SUSPEND" && (
        <Message id="preempt.grace" values={{ time: format.duration(grace_s) }} />
      )}
    </>
  );
}

export function LimitsCard({ partition, rows, preemption, gpu_labels }: PartitionDetail) {
  const i18n = useI18n();
  const { t } = i18n;
  const { me } = useView();
  const inWords = (limits: Limit[]) => limitSentences(i18n, gpu_labels, limits, me.user);
  const ofOneJob = rows.filter(({ scope }) => scope.startsWith("job") || scope === "node");
  const sentences = [
    ...inWords(ofOneJob),
    ...settings(i18n, partition),
    ...inWords(rows.filter((row) => !ofOneJob.includes(row))),
  ];
  return (
    <Card title={t("limit.title")} definition={t("definition.limits")}>
      <ul class="q-points">
        {sentences.map((sentence) => (
          <li key={sentence.id + sentence.values.owner}>
            <Message {...sentence} />
          </li>
        ))}
        <li>
          <Preemption preemption={preemption} />
        </li>
      </ul>
    </Card>
  );
}

export function SurprisesCard({ partition, surprises }: PartitionDetail) {
  const { t, format } = useI18n();
  if (surprises.length === 0) return null;
  const values = { memory: format.memory(partition.max_mem_per_cpu_mib) };
  return (
    <Card title={t("surprise.title")}>
      <ul class="q-points">
        {surprises.map((surprise) => (
          <li key={surprise}>
            <Message id={`surprise.${surprise}`} values={values} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
