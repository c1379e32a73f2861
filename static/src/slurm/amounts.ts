/** Amounts of Slurm's resources in words: "4 GPUs (40 GB)", "128 GiB of memory", "500 CPU hours". */

import type { GpuLabels, Limit } from "../api/cluster-types";
import type { I18n } from "../i18n/context";
import { hourDigits } from "../i18n/format";
import type { PluralKey } from "../i18n/translator";

const TYPED_GPU = "gres/gpu:";

const UNITS = new Map<string, PluralKey>([
  ["cpu", "unit.cpus"],
  ["gres/gpu", "unit.gpus"],
  ["node", "unit.nodes"],
  ["jobs", "unit.running_jobs"],
  ["submitted_jobs", "unit.submitted_jobs"],
  ["billing", "unit.billing"],
]);

type Measure = Pick<Limit, "scope" | "resource">;

/** The site's name for a GPU type. Undefined where there is no one type to name. */
export function gpuLabel(labels: GpuLabels, type: string | null): string | undefined {
  if (!type || type === "untyped" || type === "mixed") return undefined;
  return Object.hasOwn(labels, type) ? labels[type]?.replaceAll(" ", "\u00a0") : type;
}

function withLabel(words: string, label: string | undefined): string {
  return label ? `${words} (${label})` : words;
}

export function gpuAmount({ t }: I18n, labels: GpuLabels, type: string | null, count: number) {
  return withLabel(t.plural("unit.gpus", count), gpuLabel(labels, type));
}

/** Slurm counts these in minutes × the resource. */
function isMinutes({ scope, resource }: Measure): boolean {
  return scope.endsWith("_minutes") && resource !== "time_s";
}

/** Without the resource's name, as the first number of "4 of your 4 GPUs". */
export function bareAmount({ format }: I18n, measure: Measure, value: number): string {
  const { resource } = measure;
  if (isMinutes(measure)) return format.hours(value / 60 / (resource === "mem" ? 1024 : 1));
  if (resource === "time_s") return format.duration(value);
  return resource === "mem" ? format.memory(value) : format.count(value);
}

export function amount(i18n: I18n, labels: GpuLabels, measure: Measure, value: number): string {
  const { t } = i18n;
  const typed = measure.resource.startsWith(TYPED_GPU);
  const resource = typed ? "gres/gpu" : measure.resource;
  const label = typed ? gpuLabel(labels, measure.resource.slice(TYPED_GPU.length)) : undefined;
  const count = bareAmount(i18n, measure, value);

  if (isMinutes(measure)) {
    const hours = value / 60;
    if (resource === "cpu") return t.plural("unit.cpu_hours", hours, hourDigits(hours));
    if (resource === "gres/gpu")
      return withLabel(t.plural("unit.gpu_hours", hours, hourDigits(hours)), label);
    return t("amount.hours_of", { count, resource: resource === "mem" ? "GiB" : resource });
  }
  if (resource === "time_s") return t("amount.time", { time: count });
  if (resource === "mem") return t("amount.memory", { size: count });
  const unit = UNITS.get(resource);
  return unit ? withLabel(t.plural(unit, value), label) : `${count} × ${resource}`;
}
