import type { Quota } from "../../api/storage-types";
import { Icon } from "../../components/icon";
import { Named } from "../../components/named";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { holdingName } from "../../storage/fill-words";
import { Gauge } from "../../storage/gauge";
import { quotaHref } from "../../storage/storage-address";
import { addDays } from "../../time/days";

export function FullestQuota({ quota }: { quota: Quota | null | undefined }) {
  const { t } = useI18n();
  const view = useView();
  if (!quota) return null;
  const title = t("overview.quota");
  return (
    <section class="q-card q-fullest" aria-label={title}>
      <Named name={title} details={[holdingName(t, quota), t(`measure.${quota.measure}`)]} />
      <Gauge quota={quota} latest={addDays(view.calendar.today, -1)} />
      <a class="q-quiet-button" href={quotaHref(view, quota, null)}>
        {t("storage.own_title")}
        <Icon name="right" />
      </a>
    </section>
  );
}
