import { api, csvUrl } from "../../api/client";
import type { SourceStatus } from "../../api/status-types";
import { Badge } from "../../components/badge";
import { Card } from "../../components/card";
import { type Column, DataTable } from "../../components/data-table";
import { useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";

const LOOKS = {
  ok: { tone: "good", icon: "check" },
  late: { tone: "warning", icon: "clock" },
  failing: { tone: "bad", icon: "alert" },
} as const;

export function SourcesCard({ rows }: { rows: SourceStatus[] }) {
  const { t, format } = useI18n();
  const success = ({ succeeded_at, age_s }: SourceStatus) =>
    succeeded_at === null || age_s === null ? (
      t("source.never")
    ) : (
      <time dateTime={succeeded_at}>
        {format.ago(age_s)} <small>{format.minute(succeeded_at)}</small>
      </time>
    );
  const failure = ({ failed_at, error }: SourceStatus) =>
    error === null ? (
      t("source.no_error")
    ) : (
      <>
        <samp lang="en">{error}</samp> <small>{format.minute(failed_at)}</small>
      </>
    );
  const columns: Column<SourceStatus>[] = [
    {
      key: "source",
      label: t("source.source"),
      cell: ({ source }) => <strong>{t(`source.${source}`)}</strong>,
    },
    { key: "cluster", label: t("key.cluster"), cell: ({ cluster }) => cluster ?? UNKNOWN },
    {
      key: "state",
      label: t("job.state"),
      cell: ({ state }) => <Badge {...LOOKS[state]} text={t(`source.${state}`)} />,
    },
    { key: "success", label: t("source.success"), cell: success },
    { key: "error", label: t("source.error"), cell: failure },
  ];
  return (
    <Card title={t("source.title")} csv={csvUrl(api.status())}>
      <div class="q-sources">
        <DataTable
          label={t("source.title")}
          columns={columns}
          rows={rows}
          rowKey={({ source, cluster }) => `${source} ${cluster}`}
          stacked
        />
      </div>
    </Card>
  );
}
