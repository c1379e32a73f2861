import { JOB_SORT_KEYS, type JobSort, type JobsQuery } from "../../api/client";
import { oneOf, pickParams } from "../../state/route";
import type { View } from "../../state/view";
import { periodFilter } from "../../time/period";
import { nameFilters } from "../../usage/filters";

/** The filters that only the list has: the figures above it cannot follow them. */
export const LIST_FILTERS = ["state", "name", "id"] as const;

const SORTS = JOB_SORT_KEYS.flatMap((key): JobSort[] => [key, `-${key}`]);

export function jobsQuery({ route: { params }, period }: View): JobsQuery & { sort: JobSort } {
  return {
    // Someone who has an id wants that job, and seldom knows when it ran.
    ...(params.id ? {} : periodFilter(period)),
    ...nameFilters(params),
    ...pickParams(params, LIST_FILTERS),
    sort: oneOf(params.sort, SORTS) ?? "-submit",
  };
}
