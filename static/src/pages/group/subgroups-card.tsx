import type { GroupDetail, SubGroup } from "../../api/group-types";
import { Card } from "../../components/card";
import type { Column } from "../../components/data-table";
import { Named } from "../../components/named";
import { RankedTable } from "../../components/ranked-table";
import { useI18n } from "../../i18n/context";
import { seesTotals, useView } from "../../state/view";
import { amountColumns } from "../../storage/held-columns";
import { groupHref } from "./group-address";

export function SubgroupsCard({ subgroups }: Pick<GroupDetail, "subgroups">) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const view = useView();
  if (subgroups.length === 0) return null;
  const title = t("group.subgroups");
  const columns: Column<SubGroup>[] = [
    {
      key: "group",
      label: t("key.group"),
      cell: ({ group, name }) => (
        <Named
          name={group}
          href={seesTotals(view.me, group) ? groupHref(view, group) : undefined}
          details={[name]}
        />
      ),
    },
    ...(["cpu_hours", "gpu_hours"] as const).map((key) => ({
      key,
      label: t(`chart.${key}`),
      numeric: true,
      sortable: true,
      cell: (row: SubGroup) => format.hours(row[key]),
    })),
    ...amountColumns(i18n).map((column) => ({ ...column, from: "sm" as const })),
  ];
  return (
    <Card title={title} definition={t("definition.subgroups")}>
      <RankedTable
        label={title}
        rows={subgroups}
        rowKey={({ group }) => group}
        initial="-cpu_hours"
        columns={() => columns}
      />
    </Card>
  );
}
