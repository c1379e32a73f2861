import type { Quota } from "../api/storage-types";
import { href } from "../state/route";
import { oversees, type View } from "../state/view";
import { holdingKey } from "./fill";

/** The Storage page on which this visitor finds a quota, with that quota's history showing. */
export function quotaHref({ me }: View, quota: Partial<Quota>, within = quota.group): string {
  const led = within && oversees(me, within) ? within : undefined;
  // With no filter an admin would get the whole site.
  const user = me.admin && !led ? (quota.user ?? me.user) : undefined;
  return href({ page: "storage", params: { group: led, user, quota: holdingKey(quota) } });
}

export function filesystemHref(filesystem: string): string {
  return href({ page: "storage", item: filesystem, params: {} });
}
