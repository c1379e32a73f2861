import { api, csvUrl, type QuotasQuery } from "../../api/client";
import type { Quota } from "../../api/storage-types";
import { useResource } from "../../api/use-resource";
import { EmptyState } from "../../components/empty-state";
import { Loaded } from "../../components/loaded";
import { PageHeader } from "../../components/page-header";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { asQuota } from "../../storage/fill";
import { FillSentence } from "../../storage/fill-sentence";
import { HoldingsCard } from "../../storage/holdings-card";
import { latestDay, OldSnapshotNotice } from "../../storage/snapshot-age";
import { filesystemHref, quotaHref } from "../../storage/storage-address";
import { displayName } from "../../usage/names";
import { ScopePicker } from "../../usage/scope-picker";
import { ChosenTrends } from "./chosen-trends";
import { StorageTiles } from "./storage-tiles";

const FIRST_IMPORT = "quipu import storage --help\nquipu scan --help";
/** Each has two measures, so this is at least half as many users and groups. */
const FULLEST = 40;

function Answer({ quotas }: { quotas: readonly Quota[] }) {
  return (
    <>
      <OldSnapshotNotice day={latestDay(quotas)} />
      <FillSentence quotas={quotas} />
      <StorageTiles quotas={quotas} />
      <ChosenTrends quotas={quotas} />
    </>
  );
}

function FilesystemsCard({ filesystems }: { filesystems: readonly Quota[] }) {
  const { t } = useI18n();
  const { admin } = useView().me;
  return (
    <HoldingsCard
      title={t("storage.filesystems")}
      definition={t("definition.filesystems")}
      csv={csvUrl(api.filesystems({}))}
      quotas={filesystems}
      link={({ first }) => (admin ? filesystemHref(first.filesystem) : undefined)}
    />
  );
}

/** One user's or one group's. */
function OwnerStorage({ owner }: { owner: QuotasQuery }) {
  const { t } = useI18n();
  const quotas = useResource(api.quotas({ ...owner, include: ["history"] }));
  const filesystems = useResource(api.filesystems({}));
  const held = (rows: Quota[]) => (
    <>
      <Answer quotas={rows} />
      <HoldingsCard
        title={t("storage.quotas")}
        definition={t("definition.quotas")}
        csv={csvUrl(api.quotas(owner))}
        quotas={rows}
        byOwner={owner.group !== undefined}
      />
    </>
  );
  const nothing = (
    <EmptyState icon="disk" title={t("empty.storage.title")} text={t("empty.storage.owner")} />
  );
  return (
    <Loaded from={quotas}>
      {({ rows }) => (
        <>
          {rows.length > 0 ? held(rows) : nothing}
          <Loaded from={filesystems} shape="table">
            {(reply) => <FilesystemsCard filesystems={reply.rows.map(asQuota)} />}
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

function SiteStorage() {
  const { t } = useI18n();
  const view = useView();
  const filesystems = useResource(api.filesystems({ include: ["history"] }));
  const quotas = useResource(api.quotas({ limit: FULLEST }));
  const site = (rows: Quota[]) => (
    <>
      <Answer quotas={rows} />
      <FilesystemsCard filesystems={rows} />
    </>
  );
  const nothing = (
    <EmptyState icon="disk" title={t("empty.storage.title")} text={t("empty.storage.admin")}>
      <pre class="q-command">{FIRST_IMPORT}</pre>
    </EmptyState>
  );
  return (
    <Loaded from={filesystems}>
      {({ rows }) => (
        <>
          {rows.length > 0 ? site(rows.map(asQuota)) : nothing}
          <Loaded from={quotas} shape="table">
            {(reply) => (
              <HoldingsCard
                title={t("storage.fullest")}
                definition={t("definition.quotas")}
                csv={csvUrl(api.quotas({}))}
                quotas={reply.rows.filter(({ share }) => share !== null)}
                byOwner
                absent={reply.count > reply.rows.length ? t("storage.not_fullest") : undefined}
                link={({ first }) => quotaHref(view, first)}
              />
            )}
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

export function StoragePage() {
  const { t } = useI18n();
  const { me, route } = useView();
  const { group } = route.params;
  const user = group ? undefined : (route.params.user ?? (me.admin ? undefined : me.user));
  const name = group ? displayName(t, "group", group) : user;
  const title =
    name === undefined
      ? t("storage.site_title")
      : user === me.user
        ? t("storage.own_title")
        : t("storage.title_of", { name });
  return (
    <>
      <PageHeader title={title}>
        <ScopePicker of="storage" withEveryone />
      </PageHeader>
      {name === undefined ? <SiteStorage /> : <OwnerStorage owner={{ user, group }} />}
    </>
  );
}
