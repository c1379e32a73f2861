import type { Quota } from "../../api/storage-types";
import { Select } from "../../components/choices";
import { Icon } from "../../components/icon";
import { useI18n } from "../../i18n/context";
import { setParams } from "../../state/route";
import { useView } from "../../state/view";
import { MEASURES } from "../../storage/amounts";
import { byUrgency, holdingKey, holdings, isFilesystem } from "../../storage/fill";
import { holdingName } from "../../storage/fill-words";
import { filesystemHref } from "../../storage/storage-address";
import { TrendCard } from "../../storage/trend-card";

/** The history of the holding that the address names, else of the most urgent. */
export function ChosenTrends({ quotas }: { quotas: readonly Quota[] }) {
  const { t } = useI18n();
  const { route, calendar } = useView();
  const all = holdings(byUrgency(quotas, calendar.today));
  const wanted = route.params.quota;
  // A link may not know what the limit is set on, nor the file system. The largest is then meant.
  const meant = all
    .filter(({ first: { filesystem, user, group } }) =>
      [holdingKey({ filesystem, user, group }), holdingKey({ user, group })].some(
        (key) => key === wanted,
      ),
    )
    .sort((a, b) => (b.bytes?.used ?? 0) - (a.bytes?.used ?? 0));
  const chosen = all.find(({ key }) => key === wanted) ?? meant[0] ?? all[0];
  if (!chosen) return null;
  return (
    <>
      <div class="q-section-controls">
        {all.length > 1 && (
          <Select
            label={t("storage.history_of")}
            showLabel
            value={chosen.key}
            options={all.map(({ key, first }) => ({ value: key, label: holdingName(t, first) }))}
            onChange={(quota) => setParams({ quota })}
          />
        )}
        {isFilesystem(chosen.first) && (
          <a class="q-outline-button" href={filesystemHref(chosen.first.filesystem)}>
            {t("storage.details")}
            <Icon name="right" />
          </a>
        )}
      </div>
      <div class="q-flow">
        {MEASURES.map((measure) => {
          const quota = chosen[measure];
          const title = t(`trend.${measure}`, { name: holdingName(t, chosen.first) });
          return quota && <TrendCard key={measure} title={title} quota={quota} />;
        })}
      </div>
    </>
  );
}
