/** Calendar arithmetic on the site's days. It runs in UTC, where no day is 23 or 25 hours long. */

import type { Day } from "../api/types";

const DAY_MS = 86_400_000;

/** Both days are included. */
export interface Range {
  from: Day;
  to: Day;
}

export function toDate(day: Day): Date {
  return new Date(`${day}T00:00:00Z`);
}

function toDay(time: number): Day {
  return new Date(time).toISOString().slice(0, 10);
}

export function isDay(text: string): boolean {
  if (!/^(19[7-9]\d|2\d{3})-\d\d-\d\d$/.test(text)) return false;
  const time = toDate(text).getTime();
  // Date rolls 30 February over into March.
  return !Number.isNaN(time) && toDay(time) === text;
}

export function addDays(day: Day, days: number): Day {
  return toDay(toDate(day).getTime() + days * DAY_MS);
}

export function daysBetween(from: Day, to: Day): number {
  return (toDate(to).getTime() - toDate(from).getTime()) / DAY_MS;
}

export function dayCount({ from, to }: Range): number {
  return daysBetween(from, to) + 1;
}

/** The first day of the month that lies `offset` months from the month of `day`. */
export function monthStart(day: Day, offset = 0): Day {
  const date = toDate(day);
  return toDay(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + offset));
}

export function weekStart(day: Day): Day {
  return addDays(day, -((toDate(day).getUTCDay() + 6) % 7));
}

/** As `2023-W43`. A week belongs to the year of its Thursday. */
export function isoWeek(day: Day): string {
  const thursday = addDays(weekStart(day), 3);
  const year = thursday.slice(0, 4);
  const week = Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

export function earlier(a: Day, b: Day): Day {
  return a < b ? a : b;
}
