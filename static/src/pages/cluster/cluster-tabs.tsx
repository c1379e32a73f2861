import { Segmented } from "../../components/choices";
import { useI18n } from "../../i18n/context";
import { navigate } from "../../state/route";
import { periodParams, useView } from "../../state/view";

export const PEOPLE_ITEM = "people";

/** Switches between what the cluster ran and who uses it. */
export function ClusterTabs() {
  const { t } = useI18n();
  const { route } = useView();
  const open = (item: string) => {
    const chosen = periodParams(route);
    // Accounts come and go by the month, so the usual 30 days would say little.
    const period = item && Object.keys(chosen).length === 0 ? { period: "12m" } : chosen;
    navigate({ page: route.page, item, params: { ...period, cluster: route.params.cluster } });
  };
  return (
    <div class="q-scope">
      <Segmented
        label={t("cluster.view")}
        value={route.item ?? ""}
        options={[
          { value: "", label: t("cluster.usage") },
          { value: PEOPLE_ITEM, label: t("cluster.people") },
        ]}
        onChange={open}
      />
    </div>
  );
}
