import type { Hardware, PartitionDetail } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { type Column, DataTable } from "../../components/data-table";
import { useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";
import { gpuAmount } from "../../slurm/amounts";

/** A row for each kind of node. */
export function HardwareCard({ hardware, gpu_labels }: PartitionDetail) {
  const i18n = useI18n();
  const { t, format } = i18n;
  if (hardware.length === 0) return null;

  const nodes = ({ nodes, names }: Hardware) => (
    <div class="q-job-line">
      <strong>{t.plural("unit.nodes", nodes)}</strong>
      <small>{[...names, ...(nodes > names.length ? ["…"] : [])].join(", ")}</small>
    </div>
  );
  const gpus = (row: Hardware) =>
    Object.entries(row.gpus)
      .map(([type, count]) => gpuAmount(i18n, gpu_labels, type, count))
      .join(", ") || t("queues.no_gpu");
  const columns: Column<Hardware>[] = [
    { key: "nodes", label: t("job.nodes"), cell: nodes },
    { key: "cpus", label: t("hardware.cpus"), cell: (row) => format.count(row.cpus) },
    { key: "memory", label: t("hardware.memory"), cell: (row) => format.memory(row.memory_mib) },
    { key: "gpus", label: t("hardware.gpus"), cell: gpus },
    {
      key: "features",
      label: t("hardware.features"),
      cell: (row) => row.features.join(", ") || UNKNOWN,
    },
    {
      key: "unavailable",
      label: t("hardware.unavailable"),
      cell: (row) => format.count(row.unavailable),
    },
  ];
  return (
    <Card title={t("hardware.title")} definition={t("definition.hardware")}>
      <DataTable
        label={t("hardware.title")}
        columns={columns}
        rows={hardware}
        rowKey={({ names }) => names.join()}
        stacked
      />
    </Card>
  );
}
