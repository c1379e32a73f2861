import type { Partition } from "../api/cluster-types";
import { Badge } from "../components/badge";
import { useI18n } from "../i18n/context";

/** Only what sets a partition apart: that it is the default, or not up. */
export function PartitionBadges({ partition: { state, is_default } }: { partition: Partition }) {
  const { t } = useI18n();
  return (
    <>
      {is_default && <Badge tone="active" icon="check" text={t("partition.default")} />}
      {state !== "UP" && (
        <Badge
          tone={state === "RETIRED" ? "neutral" : "warning"}
          icon="minus"
          text={t(`partition.state.${state}`)}
        />
      )}
    </>
  );
}
