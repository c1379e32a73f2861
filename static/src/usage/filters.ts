/** The filters that the address and the API spell alike. */

import type { Filters } from "../api/client";
import type { NameKey } from "../api/types";
import { href, type Params, pickParams } from "../state/route";
import { oversees, periodParams, type View } from "../state/view";

export const NAME_KEYS = [
  "cluster",
  "user",
  "group",
  "account",
  "partition",
  "qos",
  "gpu_type",
] as const satisfies NameKey[];

export function nameFilters(params: Params | Filters) {
  return pickParams(params, NAME_KEYS);
}

/** A link to the jobs behind a figure: those of its query, narrowed by `changes`. */
export function jobsHref({ me, route }: View, query: Filters, changes: Params = {}): string {
  const params: Params = { ...periodParams(route), ...nameFilters(query), ...changes };
  // A member sees a group's totals, but of its jobs only their own.
  if (params.group && !oversees(me, params.group)) params.user = me.user;
  return href({ page: "jobs", params });
}

/** What a query has in common with every other: its days and its names. */
export function sharedFilters(query: Filters): Filters {
  return { from: query.from, to: query.to, ...nameFilters(query) };
}
