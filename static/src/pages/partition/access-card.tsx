import type { PartitionDetail } from "../../api/cluster-types";
import { Card } from "../../components/card";
import { Message } from "../../components/message";
import { useI18n } from "../../i18n/context";

const RULES = ["accounts", "denied_accounts", "qos", "denied_qos", "unix_groups"] as const;

export function AccessCard({ access, partition: { may_use, why_not } }: PartitionDetail) {
  const { t, format } = useI18n();
  const rules = RULES.filter((rule) => access[rule]?.length);
  return (
    <Card title={t("access.title")}>
      <ul class="q-points">
        {rules.length === 0 && why_not !== "root_only" && <li>{t("access.everyone")}</li>}
        {rules.map((rule) => (
          <li key={rule}>
            <Message id={`access.${rule}`} values={{ names: format.list(access[rule] ?? []) }} />
          </li>
        ))}
        {why_not && <li>{t(`refusal.${why_not}`)}</li>}
        {may_use !== false && <li>{t(may_use ? "partition.may_use" : "access.unknown")}</li>}
      </ul>
    </Card>
  );
}
