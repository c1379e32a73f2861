import { api, csvUrl } from "../../api/client";
import type { GpuLabels, Partition } from "../../api/cluster-types";
import { Badge } from "../../components/badge";
import { Card } from "../../components/card";
import { type Column, DataTable } from "../../components/data-table";
import { Icon } from "../../components/icon";
import { type I18n, useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";
import { PartitionBadges } from "../../slurm/partition-badges";
import {
  defaultMemory,
  gpuTypes,
  mostMemory,
  orNoLimit,
  partitionHref,
} from "../../slurm/partition-words";
import { useView } from "../../state/view";

function MayUse({ row: { may_use, why_not } }: { row: Partition }) {
  const { t } = useI18n();
  if (may_use === null) return UNKNOWN;
  if (may_use) return <Badge tone="good" icon="check" text={t("value.yes")} />;
  return (
    <>
      <Badge tone="neutral" icon="lock" text={t("value.no")} />
      {why_not && <small>{t(`refusal.${why_not}.short`)}</small>}
    </>
  );
}

function columns(i18n: I18n, labels: GpuLabels): Column<Partition>[] {
  const { t, format } = i18n;
  const name = (row: Partition) => (
    <div class="q-partition-name">
      <a href={partitionHref(row)}>{row.name}</a>
      <PartitionBadges partition={row} />
    </div>
  );
  const free = ({ free_cpus, free_gpus, gpus }: Partition) => (
    <>
      {free_cpus === null ? UNKNOWN : t.plural("unit.cpus", free_cpus)}
      {gpus && free_gpus !== null ? <small>{t.plural("unit.gpus", free_gpus)}</small> : null}
    </>
  );
  const cells = {
    name,
    may_use: (row) => <MayUse row={row} />,
    time_limit: (row) => orNoLimit(i18n, row.time_limit_s, format.duration),
    max_cpus: (row) => orNoLimit(i18n, row.max_cpus, format.count),
    default_mem: (row) => defaultMemory(i18n, row),
    max_mem: (row) => mostMemory(i18n, row),
    gpus: (row) => gpuTypes(i18n, labels, row),
    free,
    running: (row) => format.count(row.jobs_running),
    pending: (row) => format.count(row.jobs_pending),
    wait_median: (row) => format.duration(row.wait_median_s),
    wait_p90: (row) => format.duration(row.wait_p90_s),
  } satisfies Record<string, Column<Partition>["cell"]>;

  return (Object.keys(cells) as (keyof typeof cells)[]).map((key) => ({
    key,
    label: t(`queues.column.${key}`),
    numeric: !["name", "may_use", "gpus"].includes(key),
    cell: cells[key],
  }));
}

interface PartitionTableProps {
  title: string;
  cluster: string;
  rows: Partition[];
  labels: GpuLabels;
}

export function PartitionTable({ title, cluster, rows, labels }: PartitionTableProps) {
  const i18n = useI18n();
  const { t, language } = i18n;
  const markdown = useView().me.admin && (
    <a
      class="q-quiet-button"
      href={api.partitions({ cluster, language, format: "md" }).url}
      download="partitions.md"
      aria-label={t("queues.markdown_of", { title })}
    >
      <Icon name="download" />
      Markdown
    </a>
  );
  return (
    <Card
      title={title}
      definition={t("definition.partitions")}
      actions={markdown}
      csv={csvUrl(api.partitions({ cluster }))}
    >
      <div class="q-partitions">
        <DataTable
          label={title}
          columns={columns(i18n, labels)}
          rows={rows}
          rowKey={({ name }) => name}
          stacked
        />
      </div>
    </Card>
  );
}
