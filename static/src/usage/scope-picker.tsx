import { type Option, Segmented, Select } from "../components/choices";
import { useI18n } from "../i18n/context";
import { type Params, setParams } from "../state/route";
import { useView } from "../state/view";

const MOST_BUTTONS = 3;

const WORDS = {
  jobs: { label: "scope.label", me: "scope.me", everyone: "scope.everyone" },
  storage: { label: "scope.storage", me: "scope.my_storage", everyone: "scope.all_storage" },
} as const;

interface ScopePickerProps {
  withEveryone?: boolean;
  of?: keyof typeof WORDS;
}

/**
 * Chooses between the caller and the groups they lead; those with no choice see nothing.
 * `withEveryone` is for pages where no filter means the whole site to an admin.
 */
export function ScopePicker({ withEveryone, of = "jobs" }: ScopePickerProps) {
  const { t } = useI18n();
  const { me, route } = useView();
  const everyone = withEveryone && me.admin;
  const scopes: (Option & { params: Params })[] = [
    { value: "me", label: t(WORDS[of].me), params: { user: everyone ? me.user : undefined } },
    ...me.leads.map((group) => ({ value: `group ${group}`, label: group, params: { group } })),
    ...(everyone ? [{ value: "everyone", label: t(WORDS[of].everyone), params: {} }] : []),
  ];
  if (scopes.length === 1) return null;

  const { user, group } = route.params;
  // Storage has no filter chips, so the control itself must show that it is someone else's.
  const other = of === "storage" && (group ?? (user === me.user ? undefined : user));
  const led = scopes.find(({ params }) => group !== undefined && params.group === group);
  if (other && !led) scopes.push({ value: "other", label: other, params: { user, group } });
  const Control = scopes.length > MOST_BUTTONS ? Select : Segmented;
  return (
    <div class="q-scope">
      <Control
        label={t(WORDS[of].label)}
        value={led?.value ?? (other ? "other" : everyone && user !== me.user ? "everyone" : "me")}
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
