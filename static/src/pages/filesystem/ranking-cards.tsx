/** Who holds a file system, who fills it, and who uses up its inodes. */

import { useState } from "preact/hooks";
import { api, csvUrl } from "../../api/client";
import type { GroupHolding, Grower, Held, Measure, SmallFiles } from "../../api/storage-types";
import type { Day } from "../../api/types";
import { Card } from "../../components/card";
import { Segmented } from "../../components/choices";
import { type Column, DataTable } from "../../components/data-table";
import { Named } from "../../components/named";
import { RankedTable } from "../../components/ranked-table";
import { shareColumn } from "../../components/share-column";
import { useI18n } from "../../i18n/context";
import { useView } from "../../state/view";
import { growthWords, MEASURES, measureFormat } from "../../storage/amounts";
import { heldColumns } from "../../storage/held-columns";
import { quotaHref } from "../../storage/storage-address";
import { displayName } from "../../usage/names";

const OWNERS = ["user", "group"] as const;

function Owner({ filesystem, user = null, group = null }: Partial<Grower>) {
  const { t } = useI18n();
  const owner = user ? { user } : { group };
  return (
    <Named
      name={user ?? displayName(t, "group", group)}
      href={quotaHref(useView(), { filesystem, ...owner })}
    />
  );
}

export function GroupsCard({ rows, total, day }: { rows: GroupHolding[]; total: Held; day?: Day }) {
  const i18n = useI18n();
  const { t } = i18n;
  const title = t("filesystem.groups");
  const filesystem = rows[0]?.filesystem;
  if (!filesystem)
    return (
      <Card title={title}>
        <p class="q-card-note">{t("filesystem.no_owners")}</p>
      </Card>
    );
  return (
    <Card title={title} csv={csvUrl(api.storage({ by: "group", filesystem, to: day }))}>
      <RankedTable
        label={title}
        rows={rows}
        rowKey={({ group }) => group}
        initial="-bytes"
        columns={(sort) => [
          { key: "group", label: t("key.group"), cell: (row) => <Owner {...row} /> },
          ...heldColumns(i18n, rows, total, sort),
        ]}
      />
    </Card>
  );
}

export function GrowersCard({ rows }: { rows: Grower[] }) {
  const { t, format } = useI18n();
  const [first] = rows;
  const [measure, setMeasure] = useState<Measure>(
    rows.some((row) => row.measure === "bytes") ? "bytes" : "files",
  );
  const [by, setBy] = useState<(typeof OWNERS)[number]>(
    rows.some(({ user }) => user) ? "user" : "group",
  );
  if (!first) return null;
  const amount = measureFormat(format, measure);
  const shown = rows.filter(
    (row) => row.measure === measure && (row.user ? "user" : "group") === by,
  );
  const title = t("filesystem.growers");
  const columns: Column<Grower>[] = [
    { key: by, label: t(`key.${by}`), cell: (row) => <Owner {...row} /> },
    {
      key: "growth",
      label: t("filesystem.added_since", { day: format.shortDay((shown[0] ?? first).from) }),
      numeric: true,
      cell: ({ growth }) => growthWords(format, measure, growth),
    },
    { key: "used", label: t("filesystem.holds"), numeric: true, cell: ({ used }) => amount(used) },
  ];
  const controls = (
    <>
      <Segmented
        label={t("chart.figure")}
        value={measure}
        options={MEASURES.map((value) => ({ value, label: t(`measure.${value}`) }))}
        onChange={setMeasure}
      />
      <span class="q-spacer" />
      <Segmented
        label={t("chart.stack")}
        value={by}
        options={OWNERS.map((value) => ({ value, label: t(`key.${value}`) }))}
        onChange={setBy}
      />
    </>
  );
  return (
    <Card title={title} definition={t("definition.growers")} controls={controls}>
      {shown.length === 0 ? (
        <p class="q-card-note">{t("filesystem.no_growers")}</p>
      ) : (
        <DataTable
          label={title}
          columns={columns}
          rows={shown}
          rowKey={({ user, group }) => `${user} ${group}`}
        />
      )}
    </Card>
  );
}

export function SmallFilesCard({ rows, day }: { rows: SmallFiles[]; day?: Day }) {
  const { t, format } = useI18n();
  const [first] = rows;
  if (!first) return null;
  const title = t("filesystem.small_files");
  const columns: Column<SmallFiles>[] = [
    { key: "user", label: t("key.user"), cell: (row) => <Owner {...row} /> },
    { ...shareColumn(format, t("storage.share_of_files"), rows, ({ share }) => share), from: "sm" },
    {
      key: "files",
      label: t("measure.files"),
      numeric: true,
      cell: (row) => format.many(row.files),
    },
    {
      key: "mean",
      label: t("filesystem.mean_file"),
      numeric: true,
      cell: (row) => format.bytes(row.mean_file_bytes),
    },
  ];
  return (
    <Card
      title={title}
      definition={t("definition.small_files")}
      csv={csvUrl(api.storage({ by: "user", filesystem: first.filesystem, to: day }))}
    >
      <DataTable label={title} columns={columns} rows={rows} rowKey={({ user }) => user} />
      {first.even_file_bytes !== null && (
        <p class="q-card-note">
          {t("filesystem.even_file", { size: format.bytes(first.even_file_bytes) })}
        </p>
      )}
    </Card>
  );
}
