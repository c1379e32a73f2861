/** Whose a quota is, and what is about to happen to it. */

import type { Outlook, Quota } from "../api/storage-types";
import type { Day } from "../api/types";
import type { I18n } from "../i18n/context";
import type { Translator } from "../i18n/translator";
import { daysBetween } from "../time/days";
import { displayName } from "../usage/names";
import { isFilesystem, outlookAt } from "./fill";

/** The user or the group; for a limit that belongs to neither, what it is set on. */
export function ownerName(t: Translator, { user, group, holder }: Quota): string {
  return user ?? (group === null ? (holder ?? "") : displayName(t, "group", group));
}

/** What the limit is set on, where the owner's name does not say it. */
export function holderWords(t: Translator, quota: Quota): string | undefined {
  const { holder_kind, holder, user, group } = quota;
  if (!holder_kind || !holder || holder === group || (!user && !group)) return undefined;
  return t(`holder.${holder_kind}`, { name: holder });
}

/** In one line, as `lustre · genomics`. */
export function holdingName(t: Translator, quota: Quota): string {
  return [quota.filesystem, ownerName(t, quota), holderWords(t, quota)].filter(Boolean).join(" · ");
}

/** The days of grace left, counted on the site's calendar. */
function graceWords({ t, format }: I18n, { grace_until }: Quota, today: Day): string {
  if (!grace_until) return t("quota.grace_unknown");
  const days = daysBetween(today, grace_until.slice(0, 10));
  const time = format.minute(grace_until);
  if (days < 0) return t("quota.grace_ended", { time });
  return days === 0
    ? t("quota.grace_today", { time: format.clock(grace_until) })
    : t("quota.grace_left", { days: t.plural("unit.days", days), time });
}

/** A few words on what comes next, or nothing where there is no limit to reach. */
export function prospectWords(i18n: I18n, quota: Quota, today: Day): string | undefined {
  const { t, format } = i18n;
  if (quota.state === "over") return graceWords(i18n, quota, today);
  if (quota.state === "blocked") return t("quota.no_writing");
  if (quota.full_on) return t("quota.full_when", { when: format.when(quota.full_on, today) });
  const state = outlookAt(quota.forecast, 1)?.state;
  if (state === "distant" || state === "too_little_history") return t(`outlook.${state}`);
  if (quota.state !== "unlimited") return undefined;
  return t(isFilesystem(quota) ? "quota.no_capacity" : "queues.no_limit");
}

/** Over a year ahead, a day would claim more than a forecast knows. */
const isFar = ({ as_of }: Outlook, day: Day | null) =>
  day === null || daysBetween(as_of, day) > 365;

/** The date, or why there is none. */
export function outlookWords({ t, format }: I18n, outlook: Outlook): string {
  const { state, date } = outlook;
  if (state !== "expected") return t(`outlook.${state}`);
  return isFar(outlook, date) ? format.shortMonth(date) : format.day(date);
}

export function rangeWords({ t, format }: I18n, outlook: Outlook): string | undefined {
  const { state, earliest, latest } = outlook;
  if (state === "passed" || !earliest || earliest === latest) return undefined;
  const [one, both] = isFar(outlook, latest)
    ? [format.shortMonth, format.months]
    : [format.day, format.range];
  return latest
    ? both({ from: earliest, to: latest })
    : t("outlook.not_before", { day: one(earliest) });
}

/** What the forecast rests on, and how it has done. */
export function methodWords({ t, format }: I18n, outlook: Outlook): string {
  const { model, window_days, past_error, past_error_days } = outlook;
  const days = (count: number) => t.plural("unit.days", count);
  return [
    model && window_days && t(`outlook.${model}`, { days: days(window_days) }),
    past_error !== null &&
      past_error_days &&
      t("outlook.past_error", { error: format.percent(past_error), days: days(past_error_days) }),
  ]
    .filter(Boolean)
    .join(" ");
}
