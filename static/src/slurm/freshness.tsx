/** How old Slurm's state is, and a warning when that matters. */

import type { Freshness } from "../api/cluster-types";
import { Icon } from "../components/icon";
import { Notice } from "../components/notice";
import { useI18n } from "../i18n/context";
import { href } from "../state/route";
import { useView } from "../state/view";

/** When the Status page calls the collector late. */
const OLD_S = 15 * 60;

/** Of several clusters, the oldest. */
export function ReadAge({ freshness }: { freshness: Freshness[] }) {
  const { t, format } = useI18n();
  const [oldest] = [...freshness].sort((a, b) => b.age_s - a.age_s);
  if (!oldest) return null;
  return (
    <time class="q-age" dateTime={oldest.updated_at} title={format.minute(oldest.updated_at)}>
      <Icon name="clock" />
      {t("fresh.read", { ago: format.ago(oldest.age_s) })}
    </time>
  );
}

interface StaleNoticesProps {
  freshness: Freshness[];
  /** The page could not get a newer reply. */
  refreshFailed: boolean;
}

export function StaleNotices({ freshness, refreshFailed }: StaleNoticesProps) {
  const { t, format } = useI18n();
  const { me } = useView();
  const stale = freshness.filter(({ failing, age_s }) => failing || age_s > OLD_S);
  return (
    <>
      {refreshFailed && (
        <Notice tone="warning" icon="alert">
          {t("fresh.refresh_failed")}
        </Notice>
      )}
      {stale.map(({ cluster, failing, updated_at, age_s }) => (
        <Notice key={cluster} tone="warning" icon={failing ? "alert" : "clock"}>
          {t(failing ? "fresh.failing" : "fresh.old", {
            cluster,
            time: format.minute(updated_at),
            ago: format.ago(age_s),
          })}{" "}
          {me.admin && <a href={href({ page: "status", params: {} })}>{t("fresh.see_status")}</a>}
        </Notice>
      ))}
    </>
  );
}
