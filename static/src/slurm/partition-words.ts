/** A partition's address, and its cells as the table and its own page both word them. */

import type { GpuLabels, Partition } from "../api/cluster-types";
import type { I18n } from "../i18n/context";
import { UNKNOWN } from "../i18n/format";
import { href } from "../state/route";
import { gpuLabel } from "./amounts";

export function partitionHref({ name, cluster }: Pick<Partition, "name" | "cluster">): string {
  return href({ page: "queues", item: name, params: { cluster } });
}

export function orNoLimit({ t }: I18n, value: number | null, show: (value: number) => string) {
  return value === null ? t("queues.no_limit") : show(value);
}

/** Slurm sets memory either per CPU or per node. Undefined where it sets neither. */
function memory({ t, format }: I18n, perCpu: number | null, perNode: number | null) {
  if (perCpu !== null) return format.memory(perCpu);
  return perNode === null ? undefined : t("queues.per_node", { size: format.memory(perNode) });
}

export function defaultMemory(i18n: I18n, row: Partition): string {
  return memory(i18n, row.default_mem_per_cpu_mib, row.default_mem_per_node_mib) ?? UNKNOWN;
}

export function mostMemory(i18n: I18n, row: Partition): string {
  return (
    memory(i18n, row.max_mem_per_cpu_mib, row.max_mem_per_node_mib) ?? i18n.t("queues.no_limit")
  );
}

export function gpuTypes({ t }: I18n, labels: GpuLabels, { gpu_types, gpus }: Partition): string {
  const named = gpu_types.flatMap((type) => gpuLabel(labels, type) ?? []);
  if (named.length > 0) return named.join(", ");
  return t(gpu_types.length > 0 || gpus ? "queues.untyped_gpu" : "queues.no_gpu");
}
