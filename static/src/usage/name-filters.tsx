/** Controls for the filters by name. */

import type { NameKey } from "../api/types";
import { Select } from "../components/choices";
import { Icon } from "../components/icon";
import { useI18n } from "../i18n/context";
import { setParams } from "../state/route";
import { useView } from "../state/view";
import { NAME_KEYS } from "./filters";
import { displayName } from "./names";

/** Not shown where the site has only one of the kind. */
export function NameSelect({ by }: { by: "cluster" | "partition" }) {
  const { t } = useI18n();
  const { me, route } = useView();
  const names = me.data[`${by}s`];
  if (names.length < 2 && !route.params[by]) return null;
  return (
    <Select
      label={t(`key.${by}`)}
      value={route.params[by] ?? ""}
      options={[
        { value: "", label: t(`filter.every_${by}`) },
        ...names.map((name) => ({ value: name, label: name })),
      ]}
      onChange={(name) => setParams({ [by]: name })}
    />
  );
}

/** The filters in the address that have no control on the page, so that none works unseen. */
export function FilterChips({ except }: { except: readonly NameKey[] }) {
  const { t } = useI18n();
  const { params } = useView().route;
  const keys = NAME_KEYS.filter((key) => params[key] && !except.includes(key));
  if (keys.length === 0) return null;
  return (
    <div class="q-chips">
      {keys.map((key) => (
        <button key={key} type="button" onClick={() => setParams({ [key]: undefined })}>
          <span class="visually-hidden">{t("filter.remove")} </span>
          {t(`key.${key}`)}: <bdi>{displayName(t, key, params[key])}</bdi>
          <Icon name="close" />
        </button>
      ))}
    </div>
  );
}
