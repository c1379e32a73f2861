import type { Quota } from "../api/storage-types";
import type { Day } from "../api/types";
import { addDays, daysBetween } from "../time/days";
import { limitOf, outlookAt } from "./fill";

/** A day of the past has `used`, one to come has the forecast, and the day between has both. */
export interface TrendPoint {
  day: Day;
  used?: number;
  expected?: number;
  low?: number;
  high?: number;
  /** What the forecast is held against, and a hard limit above that. */
  limit?: number;
  hard_limit?: number;
}

const LEAST_DAYS_AHEAD = 30;
/** Of the time until it is full, so that the crossing is not on the chart's edge. */
const OVERSHOOT = 1.4;

/** A forecast that ran on for years would squeeze the history into a sliver. */
function nearCurve({ history = [], curve = [], forecast, day }: Quota, untilFull: boolean) {
  const past = daysBetween(history[0]?.day ?? day, day);
  const full = outlookAt(forecast, 1)?.date;
  const wanted = full ? OVERSHOOT * daysBetween(day, full) : past;
  const ahead = untilFull ? wanted : Math.min(wanted, Math.max(2 * past, 365));
  const end = addDays(day, Math.ceil(Math.max(ahead, LEAST_DAYS_AHEAD)));
  return curve.filter((_, index) => (curve[index - 1]?.day ?? day) < end);
}

/** History and forecast as one series. The past is drawn against today's limits. */
export function trendPoints(quota: Quota, untilFull: boolean): TrendPoint[] {
  const { history = [] } = quota;
  const limit = limitOf(quota) ?? undefined;
  const hard_limit = quota.hard_limit === limit ? undefined : (quota.hard_limit ?? undefined);
  const points = new Map<Day, TrendPoint>(
    history.map(({ day, used }) => [day, { day, used, limit, hard_limit }]),
  );
  for (const { capacity, ...point } of nearCurve(quota, untilFull)) {
    const past = points.get(point.day);
    points.set(point.day, { ...past, ...point, limit: capacity ?? limit, hard_limit });
  }
  return [...points.values()].sort((a, b) => a.day.localeCompare(b.day));
}
