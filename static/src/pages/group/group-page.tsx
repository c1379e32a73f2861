import { AdviceCard } from "../../advice/advice-card";
import { api, csvUrl } from "../../api/client";
import type { GroupDetail } from "../../api/group-types";
import { useResource } from "../../api/use-resource";
import { Select } from "../../components/choices";
import { Crumbs } from "../../components/crumbs";
import { EmptyState } from "../../components/empty-state";
import { Loaded } from "../../components/loaded";
import { PageHeader } from "../../components/page-header";
import { useI18n } from "../../i18n/context";
import { setParams } from "../../state/route";
import { oversees, seesTotals, useView } from "../../state/view";
import { HoldingsCard } from "../../storage/holdings-card";
import { quotaHref } from "../../storage/storage-address";
import { periodFilter } from "../../time/period";
import { isIdle } from "../../usage/figures";
import { NameSelect } from "../../usage/name-filters";
import { displayName } from "../../usage/names";
import { NoUsage } from "../../usage/no-usage";
import { OutcomesCard } from "../../usage/outcomes-card";
import { type SummaryProps, summaryRequest } from "../../usage/summary-request";
import { SummaryTiles } from "../../usage/summary-tiles";
import { UsageChart } from "../../usage/usage-chart";
import { UsagePage } from "../../usage/usage-page";
import { UsageSentence } from "../../usage/usage-sentence";
import { AttentionCard } from "./attention-card";
import { BudgetsCard } from "./budgets-card";
import { FairShareCard } from "./fair-share-card";
import { groupHref, ownGroups } from "./group-address";
import { GroupList } from "./group-list";
import { type DetailProps, MemberHoursCard, MemberStorageCard } from "./member-cards";
import { SubgroupsCard } from "./subgroups-card";

const LEAD_STACKS = ["user", "partition", "gpu_type"] as const;
const MEMBER_STACKS = ["partition", "gpu_type"] as const;

function About({ detail: { group, leads, subgroups } }: { detail: GroupDetail }) {
  const { t, format } = useI18n();
  const names = format.list(leads.map(({ name, user }) => name ?? user));
  const facts = [
    group.name,
    group.parent && t("group.part_of", { name: group.parent }),
    group.members !== null && t.plural("unit.members", group.members),
    subgroups.length > 0 && t.plural("unit.subgroups", subgroups.length),
    names && t("group.led_by", { names }),
    subgroups.length > 0 && t("group.with_subgroups"),
  ];
  return <p class="q-subtitle">{facts.filter(Boolean).join(" · ")}</p>;
}

/** `usage` is absent on a site that has imported no jobs. */
function Report({ usage, ...props }: DetailProps & { usage?: SummaryProps }) {
  const { t } = useI18n();
  const view = useView();
  const { detail } = props;
  const { group } = detail.group;
  const busy = usage && !isIdle(usage.summary.total) ? usage : undefined;
  return (
    <>
      <About detail={detail} />
      <AttentionCard items={detail.attention} group={group} />
      {busy && <UsageSentence total={busy.summary.total} whose="group" group={group} />}
      {busy ? <SummaryTiles {...busy} /> : usage && <NoUsage own={false} />}
      <div class="q-flow">
        <BudgetsCard budgets={detail.budgets} group={group} />
        <FairShareCard shares={detail.fair_share} />
      </div>
      {usage && <AdviceCard advice={usage.summary.advice} filters={usage.query} />}
      {busy && <UsageChart {...busy} stacks={detail.sees_members ? LEAD_STACKS : MEMBER_STACKS} />}
      <MemberHoursCard {...props} />
      <div class="q-flow">
        <SubgroupsCard subgroups={detail.subgroups} />
        {busy && <OutcomesCard {...busy} />}
      </div>
      <HoldingsCard
        title={t("group.quotas")}
        definition={t("definition.quotas")}
        csv={csvUrl(api.quotas({ group }))}
        quotas={detail.quotas}
        byOwner={detail.subgroups.length > 0}
        link={({ first }) =>
          seesTotals(view.me, first.group ?? group) ? quotaHref(view, first) : undefined
        }
      />
      <MemberStorageCard {...props} />
    </>
  );
}

function OneGroup({ group }: { group: string }) {
  const { t, language } = useI18n();
  const view = useView();
  const { me, route, period } = view;
  const { cluster } = route.params;
  const detail = useResource(api.group(group, { ...periodFilter(period), cluster }));
  const dashboard = oversees(me, group)
    ? { stacks: LEAD_STACKS, include: ["advice"] as const, language }
    : { stacks: MEMBER_STACKS };
  const summary = useResource(
    summaryRequest(view, { filters: { group, cluster }, rank: ["partition"], ...dashboard }),
  );
  const choices = ownGroups(me);
  const controls = (
    <>
      {choices.length > 1 && (
        <Select
          label={t("key.group")}
          value={group}
          options={choices.map((value) => ({ value, label: value }))}
          onChange={(chosen) => setParams({ group: chosen })}
        />
      )}
      <NameSelect by="cluster" />
    </>
  );
  const report = (usage?: SummaryProps) => (
    <Loaded from={detail}>
      {(reply, query) => <Report detail={reply} query={query} usage={usage} />}
    </Loaded>
  );
  return (
    <>
      {me.admin && (
        <Crumbs page="group" to={groupHref(view)} label={t("group.all")} here={t("key.group")} />
      )}
      <UsagePage
        title={displayName(t, "group", group)}
        controls={controls}
        withoutHistory={report()}
      >
        <Loaded from={summary}>{(reply, query) => report({ summary: reply, query })}</Loaded>
      </UsagePage>
    </>
  );
}

export function GroupPage() {
  const { t } = useI18n();
  const { me, route } = useView();
  const group = route.params.group ?? (me.admin ? undefined : ownGroups(me)[0]);
  if (group) return <OneGroup group={group} />;
  if (me.admin) return <GroupList />;
  return (
    <>
      <PageHeader title={t("key.group")} />
      <EmptyState
        icon="users"
        title={t("empty.group.title")}
        text={t("empty.group.text", { user: me.user })}
      />
    </>
  );
}
