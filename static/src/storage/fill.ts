/** How full something is. A file system is shown as a quota that nobody holds. */

import type { Filesystem, Measure, Outlook, Quota } from "../api/storage-types";
import type { Day } from "../api/types";
import { addDays, daysBetween, earlier } from "../time/days";

/** The two measures of one holder on one file system. */
export interface Holding extends Partial<Record<Measure, Quota>> {
  key: string;
  /** Either measure, for what they share. */
  first: Quota;
}

/** A date within this many days is a warning. */
const SOON_DAYS = 90;
const NEAR_SHARE = 0.8;

export function asQuota(filesystem: Filesystem): Quota {
  const { share, capacity } = filesystem;
  const limited = (known: number) =>
    known >= 1 ? "blocked" : known >= NEAR_SHARE ? "near" : "fine";
  return {
    ...filesystem,
    user: null,
    group: null,
    holder_kind: null,
    holder: null,
    soft_limit: null,
    hard_limit: capacity,
    state: share === null ? "unlimited" : limited(share),
    grace_until: null,
    incomplete: false,
  };
}

export function isFilesystem({ user, group, holder }: Quota): boolean {
  return user === null && group === null && holder === null;
}

/** What its share is a share of. */
export function limitOf({ soft_limit, hard_limit }: Quota): number | null {
  return soft_limit ?? hard_limit;
}

export function outlookAt<Row extends Outlook>(rows: Row[], threshold: Outlook["threshold"]) {
  return rows.find((row) => row.threshold === threshold);
}

export function isExceeded({ state }: Quota): boolean {
  return state === "over" || state === "blocked";
}

export function fillsSoon(quota: Quota, today: Day): boolean {
  return (
    !isExceeded(quota) && quota.full_on !== null && daysBetween(today, quota.full_on) <= SOON_DAYS
  );
}

export function needsCare(quota: Quota, today: Day): boolean {
  return isExceeded(quota) || quota.state === "near" || fillsSoon(quota, today);
}

/** What stops work now, then what soon will, then what is nearly full; each by date, then by share. */
export function byUrgency(quotas: readonly Quota[], today: Day): Quota[] {
  const rank = (quota: Quota) => {
    const { state } = quota;
    return [
      state === "blocked",
      state === "over",
      fillsSoon(quota, today),
      state === "near",
      true,
    ].indexOf(true);
  };
  const nextYear = addDays(today, 365);
  // Beyond a year, how full it is says more than the date.
  const date = (quota: Quota) =>
    isExceeded(quota) ? today : earlier(quota.full_on ?? nextYear, nextYear);
  return [...quotas].sort(
    (a, b) =>
      rank(a) - rank(b) || date(a).localeCompare(date(b)) || (b.share ?? -1) - (a.share ?? -1),
  );
}

/** As the address spells it. */
export function holdingKey(quota: Partial<Quota>): string {
  const { filesystem, user, group, holder_kind, holder } = quota;
  return [filesystem, user, group, holder_kind, holder].map((part) => part ?? "").join(":");
}

/** In the order of their first measure. */
export function holdings(quotas: readonly Quota[]): Holding[] {
  const found = new Map<string, Holding>();
  for (const quota of quotas) {
    const key = holdingKey(quota);
    found.set(key, { key, first: quota, ...found.get(key), [quota.measure]: quota });
  }
  return [...found.values()];
}
