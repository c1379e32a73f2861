import type { RetiredPartition } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { useI18n } from "../../i18n/context";
import { partitionHref } from "../../slurm/partition-words";

export function RetiredCard({
  rows,
  withCluster,
}: {
  rows: RetiredPartition[];
  withCluster: boolean;
}) {
  const { t, format } = useI18n();
  if (rows.length === 0) return null;
  return (
    <Card title={t("queues.retired")} definition={t("definition.retired")}>
      <ul class="q-retired">
        {rows.map((row) => (
          <li key={partitionHref(row)}>
            <a href={partitionHref(row)}>{row.name}</a>
            <small>
              {withCluster && `${row.cluster} · `}
              {row.last_used
                ? t("queues.last_used", { day: format.day(row.last_used) })
                : t("history.none")}
            </small>
          </li>
        ))}
      </ul>
    </Card>
  );
}
