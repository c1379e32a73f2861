import { EmptyState } from "../components/empty-state";
import { useI18n } from "../i18n/context";
import { setParams } from "../state/route";
import { useView } from "../state/view";
import { namedParams } from "../time/period";

/** Tells a newcomer from someone who merely ran nothing in these days. */
export function NoUsage({ own, level }: { own: boolean; level?: 2 | 3 }) {
  const { t, format } = useI18n();
  const { me, period } = useView();
  if (own && !me.has_jobs) {
    return (
      <EmptyState
        level={level}
        title={t("empty.newcomer.title")}
        text={t("empty.newcomer.text", { user: me.user })}
      />
    );
  }
  return (
    <EmptyState
      icon="calendar"
      level={level}
      title={t("empty.period.title")}
      text={t("empty.period.text", { range: format.range(period) })}
    >
      {period.kind !== "all" && (
        <button type="button" class="btn btn-primary" onClick={() => setParams(namedParams("all"))}>
          {t("empty.period.all_time")}
        </button>
      )}
    </EmptyState>
  );
}
