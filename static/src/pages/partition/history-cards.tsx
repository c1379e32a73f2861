/** A partition's past: how its settings changed, and what it ran. */

import type { PartitionChange, PartitionDetail } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { Facts } from "../../components/facts";
import { Icon } from "../../components/icon";
import { Message } from "../../components/message";
import { type I18n, useI18n } from "../../i18n/context";
import type { MessageKey } from "../../i18n/translator";
import { href } from "../../state/route";
import { useView } from "../../state/view";

const FIELDS = new Map<string, MessageKey>([
  ["state", "job.state"],
  ["time_limit_s", "queues.column.time_limit"],
  ["default_time_s", "changes.default_time"],
  ["max_cpus", "queues.column.max_cpus"],
  ["max_nodes", "changes.max_nodes"],
  ["max_gpus", "changes.max_gpus"],
  ["default_mem_per_cpu_mib", "queues.column.default_mem"],
  ["max_mem_per_cpu_mib", "queues.column.max_mem"],
  ["default_mem_per_node_mib", "changes.default_mem_per_node"],
  ["max_mem_per_node_mib", "changes.max_mem_per_node"],
  ["nodes", "job.nodes"],
  ["cpus", "job.cpus"],
  ["gpus", "job.gpus"],
]);

const STATES = ["UP", "DOWN", "DRAIN", "INACTIVE"] as const;

function setting({ t, format }: I18n, field: string, value: PartitionChange["to"]): string {
  if (value === null) return t("changes.unset");
  const state = STATES.find((known) => field === "state" && known === value);
  if (state) return t(`partition.state.${state}`);
  if (typeof value !== "number") return String(value);
  if (field.endsWith("_s")) return format.duration(value);
  return field.endsWith("_mib") ? format.memory(value) : format.count(value);
}

function Change({ field, from, to }: PartitionChange) {
  const i18n = useI18n();
  if (field === "created" || field === "retired") return i18n.t(`changes.${field}`);
  const label = FIELDS.get(field);
  const values = { from: setting(i18n, field, from), to: setting(i18n, field, to) };
  return (
    <>
      {label ? i18n.t(label) : field}: <Message id="changes.from_to" values={values} />
    </>
  );
}

export function ChangesCard({ changes }: PartitionDetail) {
  const { t, format } = useI18n();
  if (changes.length === 0) return null;
  return (
    <Card title={t("changes.title")} definition={t("definition.changes")}>
      <ol class="q-dated">
        {changes.map((change) => (
          <li key={change.at + change.field}>
            <time dateTime={change.at} title={format.minute(change.at)}>
              {format.day(change.at.slice(0, 10))}
            </time>
            <span>
              <Change {...change} />
            </span>
          </li>
        ))}
      </ol>
    </Card>
  );
}

export function HistoryCard({ partition: { name, cluster }, history }: PartitionDetail) {
  const { t, format } = useI18n();
  const { admin } = useView().me;
  const { first_day, last_day, jobs, cpu_hours } = history;
  const link = first_day && (
    <a
      class="q-quiet-button"
      href={href({ page: "jobs", params: { period: "all", cluster, partition: name } })}
    >
      {t(admin ? "history.all_jobs" : "history.own_jobs")}
      <Icon name="right" />
    </a>
  );
  return (
    <Card title={t("history.title")} actions={link}>
      {first_day ? (
        <Facts
          facts={[
            ["history.first", format.day(first_day)],
            ["history.last", format.day(last_day)],
            ["history.jobs", format.count(jobs)],
            ["figure.cpu_hours", format.hours(cpu_hours)],
          ]}
        />
      ) : (
        <p class="q-card-note">{t("history.none")}</p>
      )}
    </Card>
  );
}
