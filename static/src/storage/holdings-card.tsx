import type { Quota } from "../api/storage-types";
import { Card, type CardProps } from "../components/card";
import { type Column, DataTable } from "../components/data-table";
import { Folded } from "../components/folded";
import { Named } from "../components/named";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { MEASURES } from "./amounts";
import { byUrgency, type Holding, holdings } from "./fill";
import { holderWords, ownerName } from "./fill-words";
import { Gauge } from "./gauge";
import { latestDay, SnapshotAge } from "./snapshot-age";

interface HoldingsCardProps extends Pick<CardProps, "title" | "definition" | "csv"> {
  quotas: readonly Quota[];
  /** For many owners' quotas, where the owner says more than the file system. */
  byOwner?: boolean;
  /** Why a measure is missing, if not because it was never recorded. */
  absent?: string;
  link?(holding: Holding): string | undefined;
}

/** Quotas or file systems, the most urgent first, with space and files side by side. */
export function HoldingsCard({ quotas, link, byOwner, absent, ...card }: HoldingsCardProps) {
  const { t } = useI18n();
  const { me, calendar } = useView();
  if (quotas.length === 0) return null;
  const latest = latestDay(quotas);

  const nameCell = (holding: Holding) => {
    const { first } = holding;
    const { filesystem, user, group } = first;
    const name = ownerName(t, first);
    const owner = group && !user ? t("quota.of_group", { name }) : name;
    const [main, detail] = byOwner
      ? [owner, filesystem]
      : [filesystem, user === me.user ? t("quota.yours") : owner];
    return <Named name={main} href={link?.(holding)} details={[detail, holderWords(t, first)]} />;
  };
  const columns: Column<Holding>[] = [
    { key: "name", label: t(byOwner ? "storage.owner" : "storage.filesystem"), cell: nameCell },
    ...MEASURES.map((measure) => ({
      key: measure,
      label: t(`measure.${measure}`),
      cell: ({ [measure]: quota }: Holding) =>
        quota ? (
          <Gauge quota={quota} latest={latest} />
        ) : (
          <span class="q-absent">{absent ?? t("chart.unknown.title")}</span>
        ),
    })),
  ];
  return (
    <Card {...card}>
      <div class="q-holdings">
        <Folded items={holdings(byUrgency(quotas, calendar.today))} few={6}>
          {(rows) => (
            <DataTable
              label={card.title}
              columns={columns}
              rows={rows}
              rowKey={({ key }) => key}
              stacked
            />
          )}
        </Folded>
      </div>
      <SnapshotAge day={latest} />
    </Card>
  );
}
