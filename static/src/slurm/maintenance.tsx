import type { Maintenance } from "../api/cluster-types";
import { Message } from "../components/message";
import { Notice } from "../components/notice";
import { useI18n } from "../i18n/context";

function Window({ maintenance, withCluster }: { maintenance: Maintenance; withCluster?: boolean }) {
  const { t, format } = useI18n();
  const { name, cluster, start, end, node_list, partitions } = maintenance;
  return (
    <Notice icon="wrench">
      <Message
        id={end ? "maintenance.between" : "maintenance.from"}
        values={{ start: format.soon(start), end: format.soon(end) }}
      />
      {t("maintenance.advice")}
      <small>
        {[
          withCluster ? `${cluster}: ${name}` : name,
          node_list && t("maintenance.nodes", { names: node_list }),
          partitions?.length && t("maintenance.partitions", { names: partitions.join(", ") }),
        ]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </Notice>
  );
}

/** More than these would push the page itself off the screen. */
const SHOWN = 2;

export function MaintenanceNotices({
  rows,
  withCluster,
}: {
  rows: Maintenance[];
  withCluster?: boolean;
}) {
  const { t } = useI18n();
  const windows = rows.map((row) => (
    <Window
      key={`${row.cluster} ${row.name} ${row.start}`}
      maintenance={row}
      withCluster={withCluster}
    />
  ));
  return (
    <>
      {windows.slice(0, SHOWN)}
      {rows.length > SHOWN && (
        <details class="q-later">
          <summary>{t("maintenance.later", { count: String(rows.length - SHOWN) })}</summary>
          {windows.slice(SHOWN)}
        </details>
      )}
    </>
  );
}
