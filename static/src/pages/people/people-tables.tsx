import { api, csvUrl, numbersCsv, type PeopleQuery } from "../../api/client";
import type { People, RankedUser } from "../../api/group-types";
import { Card } from "../../components/card";
import { type Column, DataTable } from "../../components/data-table";
import { Folded } from "../../components/folded";
import { Message } from "../../components/message";
import { Named } from "../../components/named";
import { partOf, shareColumn } from "../../components/share-column";
import { useI18n } from "../../i18n/context";
import { UNKNOWN } from "../../i18n/format";
import { useView } from "../../state/view";
import { figureFormat } from "../../usage/figures";
import { jobsHref } from "../../usage/filters";
import { displayName } from "../../usage/names";
import { groupHref } from "../group/group-address";

const RANK_FIELDS = ["rank", "amount", "share", "running_share"] as const;

interface TopUsersProps {
  rows: RankedUser[];
  figure: "cpu_hours" | "jobs_submitted";
  query: PeopleQuery;
}

export function TopUsersCard({ rows, figure, query }: TopUsersProps) {
  const { t, format } = useI18n();
  const view = useView();
  const [first] = rows;
  if (!first) return null;
  const half = rows.find(({ running_share }) => running_share >= 0.5) ?? rows.at(-1) ?? first;
  const title = t(`people.top_${figure}`);
  const nameCell = ({ rank, user, name }: RankedUser) =>
    user === null ? (
      t("people.hidden_user", { rank: format.count(rank) })
    ) : (
      <Named name={name ?? user} href={jobsHref(view, query, { user })} />
    );
  const columns: Column<RankedUser>[] = [
    { key: "user", label: t("key.user"), cell: nameCell },
    shareColumn(format, t("outcomes.share"), rows, ({ share }) => share),
    {
      key: "running_share",
      label: t("people.running_share"),
      numeric: true,
      from: "sm",
      cell: ({ running_share }) => format.percent(running_share),
    },
    {
      key: "amount",
      label: t(`chart.${figure}`),
      numeric: true,
      cell: ({ amount }) => figureFormat(format, figure)(amount),
    },
  ];
  const shares = {
    first: format.percent(first.share),
    count: format.count(half.rank),
    share: format.percent(half.running_share),
  };
  const { names, ...filters } = query;
  const csv = names
    ? numbersCsv(
        [...RANK_FIELDS],
        rows.map((row) => RANK_FIELDS.map((field) => row[field])),
      )
    : csvUrl(api.usage({ ...filters, by: ["user"], sort: `-${figure}` }));
  return (
    <Card title={title} csv={csv} csvName={`users-by-${figure}.csv`}>
      <DataTable
        label={title}
        columns={columns}
        rows={rows}
        rowKey={({ rank, user }) => `${rank} ${user}`}
      />
      <p class="q-card-note">
        <Message id={half === first ? "people.top_one" : "people.top_few"} values={shares} />
      </p>
    </Card>
  );
}

export function GroupSizesCard({ groups, kinds, total }: People) {
  const { t, format } = useI18n();
  const view = useView();
  if (groups.length === 0) return null;
  const title = t("people.by_group");
  const columns: Column<People["groups"][number]>[] = [
    {
      key: "group",
      label: t("key.group"),
      cell: ({ group }) => (
        <Named name={displayName(t, "group", group)} href={groupHref(view, group)} />
      ),
    },
    {
      key: "name",
      label: t("group.name"),
      from: "lg",
      cell: ({ name }) => <Named name={name ?? UNKNOWN} />,
    },
    { key: "kind", label: t("group.kind"), from: "sm", cell: ({ kind }) => kind ?? UNKNOWN },
    shareColumn(format, t("outcomes.share"), groups, ({ users }) => partOf(users, total.enabled)),
    {
      key: "users",
      label: t("people.users"),
      numeric: true,
      cell: ({ users }) => format.count(users),
    },
  ];
  const byKind = kinds.map(({ kind, users, groups: count }) => (
    <div key={kind} class="q-standing">
      <Named
        name={kind ?? t("people.no_kind")}
        details={[t.plural("unit.users", users), t.plural("unit.groups", count)]}
      />
    </div>
  ));
  return (
    <Card
      title={title}
      definition={t("definition.users_by_group")}
      controls={kinds.some(({ kind }) => kind) && byKind}
    >
      <Folded items={groups} few={8}>
        {(rows) => (
          <DataTable label={title} columns={columns} rows={rows} rowKey={({ group }) => group} />
        )}
      </Folded>
    </Card>
  );
}
