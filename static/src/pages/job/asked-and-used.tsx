import type { Job } from "../../api/types";
import { Card } from "../../components/card";
import { Meter } from "../../components/meter";
import { type I18n, useI18n } from "../../i18n/context";

interface Comparison {
  label: string;
  /** Null where the two cannot be compared; `text` then says what is known. */
  fraction: number | null;
  text: string;
  note?: string;
  /** Using all of it ends the job. */
  fatal?: boolean;
}

const NEAR_THE_LIMIT = 0.95;

function time(
  { start, elapsed_s, time_limit_s, time_unlimited }: Job,
  { t, format }: I18n,
): Comparison {
  const label = t("use.time");
  const values = { used: format.duration(elapsed_s), asked: format.duration(time_limit_s) };
  if (!time_limit_s)
    return {
      label,
      fraction: null,
      text: t(time_unlimited ? "use.no_time_limit" : "use.request_unknown"),
    };
  if (!start) return { label, fraction: null, text: t("use.asked", values) };
  return { label, fraction: elapsed_s / time_limit_s, text: t("use.of", values), fatal: true };
}

function cpu(
  { start, cpus, requested_cpus, cpu_efficiency }: Job,
  { t, format }: I18n,
): Comparison {
  const label = t("use.cpu");
  if (cpus === null) return { label, fraction: null, text: t("use.request_unknown") };
  const asked = t.plural("unit.cpus", cpus);
  const note =
    requested_cpus !== null && requested_cpus < cpus
      ? t("use.more_cpus", { asked: format.count(requested_cpus), given: format.count(cpus) })
      : undefined;
  if (cpu_efficiency === null)
    return {
      label,
      fraction: null,
      text: t(start ? "use.not_recorded" : "use.asked", { asked }),
      note,
    };
  const text = t("use.cpus_busy", {
    used: format.decimal(cpu_efficiency * cpus),
    asked: format.count(cpus),
  });
  return { label, fraction: cpu_efficiency, text, note };
}

function memory(job: Job, { t, format }: I18n): Comparison {
  const { start, state, cpus, memory_mib, max_rss_mib, nodes } = job;
  const label = t("use.memory");
  const values = { used: format.memory(max_rss_mib), asked: format.memory(memory_mib) };
  if (!memory_mib)
    return {
      label,
      fraction: null,
      text: t(max_rss_mib === null ? "use.request_unknown" : "use.peak_only", values),
    };
  if (max_rss_mib === null)
    return { label, fraction: null, text: t(start ? "use.not_recorded" : "use.asked", values) };
  // The peak is one task's, so on several nodes a share of the whole would claim waste that is not there.
  if (nodes !== null && nodes > 1)
    return { label, fraction: null, text: t("use.memory_nodes", values) };
  const fraction = max_rss_mib / memory_mib;
  if (state === "OUT_OF_MEMORY" && fraction < NEAR_THE_LIMIT)
    return { label, fraction: null, text: t("use.peak_missed", values) };
  const text = t(
    cpus === 1 || fraction >= NEAR_THE_LIMIT ? "use.peak_of" : "use.peak_of_several",
    values,
  );
  return { label, fraction, text, fatal: true };
}

export function AskedAndUsed({ job }: { job: Job }) {
  const i18n = useI18n();
  const { t, format } = i18n;
  return (
    <Card title={t("use.title")} definition={t("definition.asked_used")}>
      <ul class="q-comparisons">
        {[time, cpu, memory].map((compare) => {
          const { label, fraction, text, note, fatal } = compare(job, i18n);
          return (
            <li key={label}>
              <div>
                <strong>{label}</strong>
                {fraction !== null && <strong>{format.percent(fraction)}</strong>}
              </div>
              {fraction !== null && (
                <Meter
                  fraction={fraction}
                  colour={fatal && fraction >= NEAR_THE_LIMIT ? "red" : "blue"}
                />
              )}
              <p>
                {text} {note}
              </p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
