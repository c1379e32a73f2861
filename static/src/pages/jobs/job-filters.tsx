import { Select } from "../../components/choices";
import { SearchField } from "../../components/search-field";
import { useI18n } from "../../i18n/context";
import { OUTCOMES } from "../../jobs/states";
import { setParams } from "../../state/route";
import { useView } from "../../state/view";
import { FilterChips, NameSelect } from "../../usage/name-filters";

export function JobFilters() {
  const { t } = useI18n();
  const { me, route } = useView();
  const { params } = route;
  const leading = me.leads.some((group) => group === params.group);
  const ownLogin = params.user === me.user;
  const states = [
    { value: "", label: t("filter.every_state") },
    { value: "PENDING", label: t("state.PENDING") },
    { value: "RUNNING", label: t("state.RUNNING") },
    ...OUTCOMES.map(({ states, label }) => ({ value: states, label: t(label) })),
    ...(me.admin ? [{ value: "RUNAWAY", label: t("state.RUNAWAY") }] : []),
  ];
  const field = (name: "name" | "id" | "user" | "group", label: string) => (
    <SearchField
      label={label}
      value={params[name]}
      asYouType={name === "name"}
      onSearch={(value) => setParams({ [name]: value })}
    />
  );
  const withUser = me.admin || leading;

  return (
    <>
      <div class="q-filters">
        {field("name", t("filter.name"))}
        {field("id", t("job.id"))}
        {withUser && field("user", t("key.user"))}
        {me.admin && field("group", t("key.group"))}
        <Select
          label={t("job.state")}
          value={params.state ?? ""}
          options={states}
          onChange={(state) => setParams({ state })}
        />
        <NameSelect by="partition" />
        <NameSelect by="cluster" />
      </div>
      <FilterChips
        except={[
          "partition",
          "cluster",
          ...(withUser || ownLogin ? ["user" as const] : []),
          ...(withUser ? ["group" as const] : []),
        ]}
      />
    </>
  );
}
