import { api, csvUrl } from "../../api/client";
import type { GroupRow } from "../../api/group-types";
import type { Usage } from "../../api/types";
import { useResource } from "../../api/use-resource";
import { Card } from "../../components/card";
import { type Column, DataTable } from "../../components/data-table";
import { EmptyState } from "../../components/empty-state";
import { Loaded } from "../../components/loaded";
import { Message } from "../../components/message";
import { Named } from "../../components/named";
import { partOf, shareColumn } from "../../components/share-column";
import { useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";
import { useView } from "../../state/view";
import { periodFilter } from "../../time/period";
import { displayName } from "../../usage/names";
import { UsagePage } from "../../usage/usage-page";
import { groupHref } from "./group-address";

const FIRST_IMPORT = "quipu import people --help";

function GroupTable({ groups, usage }: { groups: GroupRow[]; usage: Usage }) {
  const { t, format } = useI18n();
  const view = useView();
  const used = new Map(usage.rows.map((row) => [row.group, row]));
  // A group with no row ran nothing, which is known wherever the total is.
  const hours = ({ group }: GroupRow, key: "cpu_hours" | "gpu_hours") =>
    used.get(group)?.[key] ?? (usage.total[key] === null ? null : 0);
  const share = (row: GroupRow) => partOf(hours(row, "cpu_hours"), usage.total.cpu_hours);
  const rows = [...groups].sort((a, b) => (share(b) ?? 0) - (share(a) ?? 0));
  const [top] = rows;
  const name = (group: string) => displayName(t, "group", group);
  const columns: Column<GroupRow>[] = [
    {
      key: "group",
      label: t("key.group"),
      cell: (row) => (
        <Named
          name={name(row.group)}
          href={groupHref(view, row.group)}
          details={[row.name, row.parent && t("group.part_of", { name: row.parent })]}
        />
      ),
    },
    { key: "kind", label: t("group.kind"), from: "lg", cell: ({ kind }) => kind ?? UNKNOWN },
    { ...shareColumn(format, t("ranking.share_of_cpu_hours"), rows, share), from: "md" },
    ...(["cpu_hours", "gpu_hours"] as const).map((key) => ({
      key,
      label: t(`chart.${key}`),
      numeric: true,
      cell: (row: GroupRow) => format.hours(hours(row, key)),
    })),
    {
      key: "members",
      label: t("group.members"),
      numeric: true,
      from: "sm",
      cell: ({ members }) => format.count(members),
    },
  ];
  return (
    <>
      {top && Boolean(share(top)) && (
        <p class="q-lead">
          <Message
            id="group.heaviest"
            values={{ name: name(top.group), share: format.percent(share(top)) }}
          />
        </p>
      )}
      <Card title={t("group.all")} definition={t("definition.groups")} csv={csvUrl(api.groups())}>
        <DataTable
          label={t("group.all")}
          columns={columns}
          rows={rows}
          rowKey={({ group }) => group}
        />
      </Card>
    </>
  );
}

/** For an admin, who may open any. */
export function GroupList() {
  const { t } = useI18n();
  const groups = useResource(api.groups());
  const usage = useResource(api.usage({ ...periodFilter(useView().period), by: ["group"] }));
  const list = (
    <Loaded from={groups}>
      {({ rows }) =>
        rows.length === 0 ? (
          <EmptyState icon="users" title={t("empty.groups.title")} text={t("empty.groups.text")}>
            <pre class="q-command">{FIRST_IMPORT}</pre>
          </EmptyState>
        ) : (
          <Loaded from={usage}>{(reply) => <GroupTable groups={rows} usage={reply} />}</Loaded>
        )
      }
    </Loaded>
  );
  return (
    <UsagePage title={t("group.list_title")} withoutHistory={list}>
      {list}
    </UsagePage>
  );
}
