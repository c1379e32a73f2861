import { csvUrl, type Resource } from "../../api/client";
import { useRefreshed } from "../../api/use-refreshed";
import type { Wait } from "../../api/wait-types";
import { EmptyState } from "../../components/empty-state";
import { useI18n } from "../../i18n/context";
import { StaleNotices } from "../../slurm/freshness";
import { useView } from "../../state/view";
import { ChangesCard } from "./changes-card";
import { HeaderCard } from "./header-card";
import { PartitionsCard } from "./partitions-card";
import { PlanAnswer } from "./plan-answer";

const FIRST_READING = "quipu collect\nquipu import jobs --help";

export function NothingKnown() {
  const { t } = useI18n();
  return (
    <EmptyState icon="hourglass" title={t("empty.plan.title")} text={t("empty.plan.text")}>
      {useView().me.admin && <pre class="q-command">{FIRST_READING}</pre>}
    </EmptyState>
  );
}

/** All that is said of the planner's own job. */
export function Estimates({ first, resource }: { first: Wait; resource: Resource<Wait> }) {
  const { t } = useI18n();
  const { reply, failed } = useRefreshed(first, resource);
  const rows = [...reply.rows].sort((a, b) => a.rank - b.rank);
  const [best] = rows;
  if (!best && reply.excluded.length === 0) return <NothingKnown />;
  return (
    <>
      <StaleNotices freshness={[]} refreshFailed={failed} />
      {best ? (
        <PlanAnswer best={best} reply={reply} />
      ) : (
        <p class="q-lead" role="status">
          <strong>{t("plan.nowhere")}</strong> {t("plan.nowhere_advice")}
        </p>
      )}
      <PartitionsCard rows={rows} reply={reply} csv={csvUrl(resource)} />
      <ChangesCard reply={reply} best={best} />
      {best && <HeaderCard title={t("header.title")} sbatch={best.sbatch} />}
    </>
  );
}
