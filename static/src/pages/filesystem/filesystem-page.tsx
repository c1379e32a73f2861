import { ApiError, api } from "../../api/client";
import type { Filesystems, Measure } from "../../api/storage-types";
import { useResource } from "../../api/use-resource";
import { Select } from "../../components/choices";
import { Crumbs } from "../../components/crumbs";
import { EmptyState } from "../../components/empty-state";
import { ErrorState } from "../../components/error-state";
import { Loaded } from "../../components/loaded";
import { PageHeader } from "../../components/page-header";
import { useI18n } from "../../i18n/context";
import { setParams } from "../../state/route";
import { useView } from "../../state/view";
import { asQuota } from "../../storage/fill";
import { FillSentence } from "../../storage/fill-sentence";
import { latestDay, OldSnapshotNotice } from "../../storage/snapshot-age";
import { FilesystemTiles } from "./filesystem-tiles";
import { FilesystemTrends } from "./filesystem-trends";
import { GroupsCard, GrowersCard, SmallFilesCard } from "./ranking-cards";
import { WhatIfCard } from "./what-if-card";

/** How far back the list of years goes, at least. Storage may be older than the oldest job. */
const YEARS = 5;

/** Storage moves too slowly for the other pages' periods of days. */
function YearSelect({ period }: { period: string | undefined }) {
  const { t } = useI18n();
  const { today, first } = useView().calendar;
  const year = Number.parseInt(today, 10);
  const length = Math.max(YEARS, year - Number.parseInt(first, 10) + 1);
  const years = Array.from({ length }, (_, back) => String(year - back));
  return (
    <Select
      label={t("period.label")}
      value={period ?? ""}
      options={[
        { value: "", label: t("period.12m") },
        ...years.map((value) => ({ value, label: value })),
      ]}
      onChange={(chosen) => setParams({ period: chosen })}
    />
  );
}

function Report({ reply, current }: { reply: Filesystems; current: boolean }) {
  const { t } = useI18n();
  const { groups = [], growers = [], small_files = [] } = reply;
  const rows = [...reply.rows].sort((a, b) => a.measure.localeCompare(b.measure));
  if (rows.length === 0)
    return (
      <EmptyState
        icon="disk"
        title={t("empty.filesystem.title")}
        text={t("empty.filesystem.text")}
      />
    );
  const measures = rows.map(asQuota);
  const day = latestDay(rows);
  const used = (measure: Measure) => rows.find((row) => row.measure === measure)?.used ?? null;
  return (
    <>
      {current && <OldSnapshotNotice day={day} />}
      {current && <FillSentence quotas={measures} />}
      <FilesystemTiles rows={rows} />
      <WhatIfCard />
      <FilesystemTrends measures={measures} />
      <div class="q-flow">
        <GroupsCard
          rows={groups}
          total={{ bytes: used("bytes"), files: used("files") }}
          day={day}
        />
        <GrowersCard rows={growers} />
        <SmallFilesCard rows={small_files} day={day} />
      </div>
    </>
  );
}

function AdminPage({ filesystem }: { filesystem: string }) {
  const { t } = useI18n();
  const view = useView();
  const period = view.period.kind === "calendar" ? view.period.name : undefined;
  const reply = useResource(
    api.filesystems({ filesystem, period, include: ["history", "rankings"] }),
  );
  return (
    <>
      <div>
        <Crumbs page="storage" label={t("nav.storage")} here={t("storage.filesystem")} />
        <PageHeader title={filesystem}>
          <YearSelect period={period} />
        </PageHeader>
      </div>
      <Loaded from={reply}>
        {(loaded) => <Report reply={loaded} current={view.period.to >= view.calendar.last} />}
      </Loaded>
    </>
  );
}

export function FilesystemPage({ item }: { item: string }) {
  return useView().me.admin ? (
    <AdminPage filesystem={item} />
  ) : (
    <ErrorState error={new ApiError(403)} wholePage />
  );
}
