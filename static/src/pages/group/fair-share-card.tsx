import type { GroupShare } from "../../api/group-types";
import { Card } from "../../components/card";
import { Meter } from "../../components/meter";
import { useI18n } from "../../i18n/context";

/** Within this ratio either way, use is about the share. */
const EVEN = 1.1;

function ClusterShare({ cluster, share, usage }: GroupShare) {
  const { t, format } = useI18n();
  const standing = usage > share * EVEN ? "above" : usage < share / EVEN ? "below" : "even";
  const bar = (key: "entitled" | "had", value: number) => (
    <li>
      <div>
        {t(`fair.${key}`, { cluster })}
        <strong>{format.percent(value)}</strong>
      </div>
      <Meter
        fraction={value / (Math.max(share, usage) || 1)}
        colour={key === "entitled" ? "grey" : standing === "above" ? "amber" : "blue"}
      />
    </li>
  );
  return (
    <>
      <ul class="q-comparisons q-fair">
        {bar("entitled", share)}
        {bar("had", usage)}
      </ul>
      <p class="q-card-note">{t(`fair.${standing}`)}</p>
    </>
  );
}

export function FairShareCard({ shares }: { shares: GroupShare[] }) {
  const { t } = useI18n();
  if (shares.length === 0) return null;
  return (
    <Card title={t("factor.fair_share")} definition={t("definition.fair_share")}>
      {shares.map((share) => (
        <ClusterShare key={share.cluster} {...share} />
      ))}
    </Card>
  );
}
