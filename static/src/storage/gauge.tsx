import type { Quota } from "../api/storage-types";
import { Badge } from "../components/badge";
import { Meter } from "../components/meter";
import { useI18n } from "../i18n/context";
import { useView } from "../state/view";
import { measureFormat } from "./amounts";
import { fillsSoon, isExceeded, isFilesystem, limitOf, needsCare } from "./fill";
import { prospectWords } from "./fill-words";

export function QuotaMeter({ quota }: { quota: Quota }) {
  const { today } = useView().calendar;
  const colour = isExceeded(quota) ? "red" : needsCare(quota, today) ? "amber" : "blue";
  return quota.share === null ? null : <Meter fraction={quota.share} colour={colour} />;
}

/** Says in words what the bar's colour says. */
function QuotaBadge({ quota }: { quota: Quota }) {
  const { t } = useI18n();
  const { today } = useView().calendar;
  if (quota.state === "blocked")
    return (
      <Badge
        tone="bad"
        icon="lock"
        text={t(isFilesystem(quota) ? "quota.full" : "quota.blocked")}
      />
    );
  if (quota.state === "over") return <Badge tone="bad" icon="alert" text={t("quota.over")} />;
  if (quota.state === "near") return <Badge tone="warning" icon="alert" text={t("quota.near")} />;
  if (fillsSoon(quota, today))
    return <Badge tone="warning" icon="rising" text={t("quota.filling")} />;
  return null;
}

export function UsedOfLimit({ quota }: { quota: Quota }) {
  const { t, format } = useI18n();
  const amount = measureFormat(format, quota.measure);
  return <>{t("value.of", { count: amount(quota.used), all: amount(limitOf(quota)) })}</>;
}

/** Use against the limits, and what comes next. `latest` is the day of the snapshots around it. */
export function Gauge({ quota, latest }: { quota: Quota; latest?: string }) {
  const i18n = useI18n();
  const { t, format } = i18n;
  const { today } = useView().calendar;
  const { measure, used, share, soft_limit, hard_limit, incomplete, day } = quota;
  const amount = measureFormat(format, measure);
  const notes = [
    prospectWords(i18n, quota, today),
    soft_limit !== null &&
      hard_limit !== null &&
      hard_limit > soft_limit &&
      t("quota.hard_limit", { amount: amount(hard_limit) }),
    incomplete && t("quota.incomplete"),
    latest && day < latest && t("storage.as_of", { day: format.day(day) }),
  ].filter(Boolean);
  return (
    <div class="q-gauge">
      <div>
        <strong>{share === null ? amount(used) : format.percent(share)}</strong>{" "}
        {limitOf(quota) !== null && (
          <span>
            <UsedOfLimit quota={quota} />
          </span>
        )}{" "}
        <QuotaBadge quota={quota} />
      </div>
      <QuotaMeter quota={quota} />
      {notes.length > 0 && <small>{notes.join(" · ")}</small>}
    </div>
  );
}
