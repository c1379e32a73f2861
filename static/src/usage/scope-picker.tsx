import { type Option, Segmented, Select } from "../components/choices";
import { useI18n } from "../i18n/context";
import { type Params, setParams } from "../state/route";
import { useView } from "../state/view";

const MOST_BUTTONS = 3;

/**
 * Chooses between the caller and the groups they lead; those with no choice see nothing.
 * `withEveryone` is for pages where no filter means the whole site to an admin.
 */
export function ScopePicker({ withEveryone }: { withEveryone?: boolean }) {
  const { t } = useI18n();
  const { me, route } = useView();
  const everyone = withEveryone && me.admin;
  const scopes: (Option & { params: Params })[] = [
    { value: "me", label: t("scope.me"), params: { user: everyone ? me.user : undefined } },
    ...me.leads.map((group) => ({ value: `group ${group}`, label: group, params: { group } })),
    ...(everyone ? [{ value: "everyone", label: t("scope.everyone"), params: {} }] : []),
  ];
  if (scopes.length === 1) return null;

  const { user, group } = route.params;
  const led = scopes.find(({ params }) => group !== undefined && params.group === group);
  const Control = scopes.length > MOST_BUTTONS ? Select : Segmented;
  return (
    <div class="q-scope">
      <Control
        label={t("scope.label")}
        value={led?.value ?? (everyone && user !== me.user ? "everyone" : "me")}
        options={scopes}
        onChange={(chosen) =>
          setParams({
            user: undefined,
            group: undefined,
            ...scopes.find(({ value }) => value === chosen)?.params,
          })
        }
      />
    </div>
  );
}
