import { useResource } from "../../api/use-resource";
import { Loaded } from "../../components/loaded";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { isIdle } from "../../usage/figures";
import { NAME_KEYS, nameFilters } from "../../usage/filters";
import { FilterChips, NameSelect } from "../../usage/name-filters";
import { displayName } from "../../usage/names";
import { NoUsage } from "../../usage/no-usage";
import { OutcomesCard } from "../../usage/outcomes-card";
import { RankingCard } from "../../usage/ranking-card";
import { type SummaryProps, summaryRequest } from "../../usage/summary-request";
import { SummaryTiles } from "../../usage/summary-tiles";
import { UsageChart } from "../../usage/usage-chart";
import { UsagePage } from "../../usage/usage-page";
import { UsageSentence } from "../../usage/usage-sentence";
import { ClusterTabs } from "./cluster-tabs";

const STACKS = ["partition", "group", "user", "gpu_type"] as const;

function Cluster(props: SummaryProps) {
  const { total } = props.summary;
  if (isIdle(total)) return <NoUsage own={false} />;
  return (
    <>
      <UsageSentence total={total} whose="everyone" />
      <SummaryTiles {...props} withUsers />
      <UsageChart {...props} stacks={STACKS} />
      <div class="q-columns">
        <RankingCard {...props} by="user" />
        <RankingCard {...props} by="group" />
        <RankingCard {...props} by="partition" />
        <OutcomesCard {...props} />
      </div>
    </>
  );
}

export function ClusterPage() {
  const { t } = useI18n();
  const view = useView();
  const filters = nameFilters(view.route.params);
  const summary = useResource(
    summaryRequest(view, { filters, stacks: STACKS, rank: ["user", "group", "partition"] }),
  );
  const part = NAME_KEYS.findLast((key) => filters[key]);
  const title = part
    ? `${t(`key.${part}`)}: ${displayName(t, part, filters[part])}`
    : t("cluster.title");
  const controls = (
    <>
      <NameSelect by="cluster" />
      <NameSelect by="partition" />
    </>
  );
  return (
    <UsagePage title={title} badge={<ClusterTabs />} controls={controls}>
      <FilterChips except={["cluster", "partition"]} />
      <Loaded from={summary}>{(reply, query) => <Cluster summary={reply} query={query} />}</Loaded>
    </UsagePage>
  );
}
