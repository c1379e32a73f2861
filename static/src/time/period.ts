/** The period of a page: how the address spells it, and which days it covers. */

import type { Day, Me } from "../api/types";
import { addDays, dayCount, earlier, isDay, monthStart, type Range } from "./days";

const RECENT = {
  "7d": (end: Day) => addDays(end, -6),
  "30d": (end: Day) => addDays(end, -29),
  "90d": (end: Day) => addDays(end, -89),
  "12m": (end: Day) => monthStart(end, -11),
};

const MONTHS_IN = { month: 1, quarter: 3, half: 6, year: 12 };

export type RecentName = keyof typeof RECENT;
export type CalendarUnit = keyof typeof MONTHS_IN;
export const RECENT_NAMES = Object.keys(RECENT) as RecentName[];

export type Period = Range &
  (
    | { kind: "recent"; name: RecentName }
    | { kind: "calendar"; name: string; unit: CalendarUnit }
    | { kind: "all"; name: "all" }
    | { kind: "custom" }
  );

export type PeriodParams = { period?: string; from?: string; to?: string };

export interface Calendar {
  today: Day;
  first: Day;
  /** Where recent periods end: today, or the last day with data if that is earlier. */
  last: Day;
}

export function siteCalendar({ site, data }: Me): Calendar {
  const last = earlier(data.last_day ?? site.today, site.today);
  return { today: site.today, first: earlier(data.first_day ?? last, last), last };
}

/** The name of the month, quarter, half or year that holds a day, as `2023-Q4`. */
export function calendarName(unit: CalendarUnit, day: Day): string {
  const year = day.slice(0, 4);
  const ordinal = Math.ceil(Number(day.slice(5, 7)) / MONTHS_IN[unit]);
  return {
    month: day.slice(0, 7),
    quarter: `${year}-Q${ordinal}`,
    half: `${year}-H${ordinal}`,
    year,
  }[unit];
}

function calendarPeriod(name: string, today: Day): Period | undefined {
  const [, year, half, quarter, month] =
    /^(\d{4})(?:-(?:H([12])|Q([1-4])|(0[1-9]|1[0-2])))?$/.exec(name) ?? [];
  if (!isDay(`${year}-01-01`)) return undefined;
  const unit = month ? "month" : quarter ? "quarter" : half ? "half" : "year";
  const from = monthStart(
    `${year}-01-01`,
    (Number(month ?? quarter ?? half ?? 1) - 1) * MONTHS_IN[unit],
  );
  const end = addDays(monthStart(from, MONTHS_IN[unit]), -1);
  // Days still to come would make the period look quiet beside the one before it.
  return { kind: "calendar", name, unit, from, to: from <= today ? earlier(end, today) : end };
}

/** What cannot be read means the default, the last 30 days. */
export function readPeriod(
  { period = "", from = "", to = "" }: PeriodParams,
  calendar: Calendar,
): Period {
  if (isDay(from) && isDay(to) && from <= to) return { kind: "custom", from, to };
  if (period === "all")
    return { kind: "all", name: period, from: calendar.first, to: calendar.last };
  const name = RECENT_NAMES.find((recent) => recent === period) ?? "30d";
  return (
    calendarPeriod(period, calendar.today) ?? {
      kind: "recent",
      name,
      from: RECENT[name](calendar.last),
      to: calendar.last,
    }
  );
}

/** Both set every key, so that they replace whichever spelling the address had. */
export function namedParams(period: string): PeriodParams {
  return { period, from: undefined, to: undefined };
}

export function rangeParams({ from, to }: Range): PeriodParams {
  return { period: undefined, from, to };
}

/** The period just before or after, unless it lies wholly outside the data. */
export function adjacentPeriod(
  period: Period,
  direction: -1 | 1,
  calendar: Calendar,
): PeriodParams | undefined {
  if (direction < 0 ? period.from <= calendar.first : period.to >= calendar.last) return undefined;
  if (period.kind === "calendar") {
    const from = monthStart(period.from, direction * MONTHS_IN[period.unit]);
    return namedParams(calendarName(period.unit, from));
  }
  const days = direction * dayCount(period);
  return rangeParams({ from: addDays(period.from, days), to: addDays(period.to, days) });
}

/** The API's `from` and `to`; all time has neither. */
export function periodFilter(period: Period): Partial<Range> {
  return period.kind === "all" ? {} : { from: period.from, to: period.to };
}
