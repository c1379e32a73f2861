import type { Me } from "../../api/types";
import { href } from "../../state/route";
import { periodParams, type View } from "../../state/view";

/** With no group, an admin's list. */
export function groupHref({ route }: View, group?: string): string {
  return href({ page: "group", params: { ...periodParams(route), group } });
}

/** Those that someone both leads and belongs to come first, so that the first is their own. */
export function ownGroups({ leads, groups }: Me): string[] {
  return [...new Set([...groups.filter((group) => leads.includes(group)), ...leads, ...groups])];
}
