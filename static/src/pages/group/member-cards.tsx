/** What each member ran and holds. A member who is no lead gets only their own row. */

import { api, csvUrl, type PeriodQuery } from "../../api/client";
import type { GroupDetail, Member } from "../../api/group-types";
import { Badge } from "../../components/badge";
import { Card } from "../../components/card";
import type { Column } from "../../components/data-table";
import { Named } from "../../components/named";
import { RankedTable } from "../../components/ranked-table";
import { shareColumn } from "../../components/share-column";
import { type I18n, useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { amountWords, MEASURES } from "../../storage/amounts";
import { heldColumns } from "../../storage/held-columns";
import { SnapshotAge } from "../../storage/snapshot-age";
import { quotaHref } from "../../storage/storage-address";
import { jobsHref } from "../../usage/filters";

export interface DetailProps {
  detail: GroupDetail;
  query: PeriodQuery;
}

const ROLES = {
  lead: { tone: "active", icon: "user" },
  departed: { tone: "warning", icon: "minus" },
  guest: { tone: "neutral", icon: "user" },
} as const;

/** Of someone who has left, that says more. */
const onlyStores = ({ only_stores, role }: Member) => only_stores && role !== "departed";

function memberColumn({ t }: I18n, group: string, link: (user: string) => string): Column<Member> {
  return {
    key: "member",
    label: t("group.member"),
    cell: (member) => {
      const { user, name, role, group: own } = member;
      return (
        <Named name={name ?? user} href={link(user)} details={[name && user, own !== group && own]}>
          {role !== "member" && <Badge {...ROLES[role]} text={t(`role.${role}`)} />}{" "}
          {onlyStores(member) && <Badge tone="neutral" icon="disk" text={t("role.only_stores")} />}
        </Named>
      );
    },
  };
}

function hoursColumns({ t, format }: I18n, rows: Member[], sort: string): Column<Member>[] {
  const gpu = sort.endsWith("gpu_hours");
  const figure = (
    key: keyof Member & `${string}_${"hours" | "ended" | "unsuccessful" | "efficiency" | "s"}`,
    label: string,
    show: (value: number | null) => string,
    from?: Column<Member>["from"],
  ): Column<Member> => ({
    key,
    label,
    from,
    numeric: true,
    sortable: true,
    cell: (row) => show(row[key]),
  });
  const share = shareColumn(
    format,
    t(gpu ? "ranking.share_of_gpu_hours" : "ranking.share_of_cpu_hours"),
    rows,
    (row) => (gpu ? row.gpu_share : row.cpu_share),
  );
  return [
    // Without it, a member on a phone would not see their own share.
    rows.length > 1 ? { ...share, from: "sm" } : share,
    figure("cpu_hours", t("chart.cpu_hours"), format.hours),
    figure("gpu_hours", t("chart.gpu_hours"), format.hours, rows.length > 1 ? undefined : "sm"),
    figure("jobs_ended", t("group.jobs_ended"), format.count, "lg"),
    figure("jobs_unsuccessful", t("group.unsuccessful"), format.count, "lg"),
    figure("cpu_efficiency", t("figure.cpu_efficiency"), format.percent, "md"),
    figure("mean_wait_s", t("group.mean_wait"), format.duration, "xl"),
  ];
}

export function MemberHoursCard({ detail, query }: DetailProps) {
  const i18n = useI18n();
  const { t } = i18n;
  const view = useView();
  const { group } = detail.group;
  const rows = detail.rows.filter(({ only_stores }) => !only_stores);
  if (rows.length === 0) return null;
  const title = t(detail.sees_members ? "group.hours" : "group.own_hours");
  const name = memberColumn(i18n, group, (user) => jobsHref(view, { ...query, group, user }));
  return (
    <Card title={title} definition={t("definition.members")} csv={csvUrl(api.group(group, query))}>
      <RankedTable
        label={title}
        rows={rows}
        rowKey={({ user }) => user}
        initial="-cpu_hours"
        columns={(sort) => [name, ...hoursColumns(i18n, rows, sort)]}
      />
    </Card>
  );
}

export function MemberStorageCard({ detail, query }: DetailProps) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const view = useView();
  const { group } = detail.group;
  const rows = detail.rows.filter(({ bytes, files }) => bytes || files);
  if (rows.length === 0) return null;
  const title = t(detail.sees_members ? "group.storage" : "group.own_storage");
  const name = memberColumn(i18n, group, (user) => quotaHref(view, { user }, group));
  const storing = rows.filter(onlyStores).map(({ name, user }) => name ?? user);
  const total = MEASURES.filter((measure) => detail.storage[measure] !== null).map((measure) =>
    amountWords(i18n, measure, detail.storage[measure]),
  );
  return (
    <Card
      title={title}
      definition={t("definition.member_storage")}
      csv={csvUrl(api.group(group, query))}
    >
      <RankedTable
        label={title}
        rows={rows}
        rowKey={({ user }) => user}
        initial="-bytes"
        columns={(sort) => [name, ...heldColumns(i18n, rows, detail.storage, sort)]}
      />
      <p class="q-card-note">
        {total.length > 0 && `${t("group.holds", { amounts: format.list(total) })} `}
        {detail.sees_members &&
          storing.length > 0 &&
          t("group.only_storing", { names: format.list(storing) })}
      </p>
      <SnapshotAge day={detail.storage.as_of} />
    </Card>
  );
}
