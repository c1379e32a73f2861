import type { Maintenance, Partition } from "../api/cluster-types";
import { Message } from "../components/message";
import { Notice } from "../components/notice";
import { useI18n } from "../i18n/context";

/** More than these would push the page itself off the screen. */
const SHOWN = 2;

/** `among` is the partitions that the page is about. */
function Window({ maintenance, among }: { maintenance: Maintenance; among: Partition[] }) {
  const { t, format } = useI18n();
  const { name, cluster, start, end, node_list, partitions } = maintenance;
  const ofCluster = among.filter((row) => row.cluster === cluster).map((row) => row.name);
  const affected = ofCluster.filter((partition) => partitions?.includes(partition));
  const which =
    affected.length === ofCluster.length
      ? t("maintenance.everywhere")
      : t("maintenance.partitions", { names: affected.join(", ") });
  return (
    <Notice icon="wrench">
      <Message
        id={end ? "maintenance.between" : "maintenance.from"}
        values={{ start: format.appointment(start), end: format.appointment(end) }}
      />
      {t("maintenance.advice")}
      <small>
        {[
          ofCluster.length < among.length ? `${cluster}: ${name}` : name,
          among.length > 1 && affected.length > 0 && which,
          node_list && t("maintenance.nodes", { names: node_list }),
        ]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </Notice>
  );
}

export function MaintenanceNotices({ rows, among }: { rows: Maintenance[]; among: Partition[] }) {
  const { t } = useI18n();
  const windows = rows.map((row) => (
    <Window key={`${row.cluster} ${row.name} ${row.start}`} maintenance={row} among={among} />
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
