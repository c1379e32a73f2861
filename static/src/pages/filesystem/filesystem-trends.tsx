import { api, type ForecastQuery } from "../../api/client";
import type { Forecast, Quota } from "../../api/storage-types";
import { useResource } from "../../api/use-resource";
import { Loaded } from "../../components/loaded";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { outlookAt } from "../../storage/fill";
import { latestDay } from "../../storage/snapshot-age";
import { TrendCard } from "../../storage/trend-card";
import { assumptions } from "./what-if";

function Trends({ measures, whatIf }: { measures: Quota[]; whatIf?: Forecast }) {
  const { t } = useI18n();
  const card = (quota: Quota) => {
    const { measure, filesystem: name } = quota;
    const forecast = whatIf?.rows.filter((row) => row.measure === measure) ?? [];
    const full = outlookAt(forecast, 1);
    return (
      <TrendCard
        key={measure}
        title={t(`${full ? "what_if" : "trend"}.${measure}`, { name })}
        quota={full ? { ...quota, forecast, curve: full.curve } : quota}
        baseline={full && quota.forecast}
      />
    );
  };
  return <div class="q-flow">{measures.map(card)}</div>;
}

function AssumedTrends({ measures, query }: { measures: Quota[]; query: ForecastQuery }) {
  return (
    <Loaded from={useResource(api.forecast(query))}>
      {(whatIf) => <Trends measures={measures} whatIf={whatIf} />}
    </Loaded>
  );
}

/** Each measure as it is going or, where the address has a what-if, as it would go. */
export function FilesystemTrends({ measures }: { measures: Quota[] }) {
  const assumed = assumptions(useView().route.params);
  if (!assumed) return <Trends measures={measures} />;
  const query: ForecastQuery = {
    ...assumed,
    filesystem: measures[0]?.filesystem,
    as_of: latestDay(measures),
    include: ["history"],
  };
  return <AssumedTrends measures={measures} query={query} />;
}
