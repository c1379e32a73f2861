/** Each thing that needs attention as one sentence: who to talk to, and why. */

import type { Attention } from "../../api/group-types";
import type { Day } from "../../api/types";
import { partOf } from "../../components/share-column";
import type { I18n } from "../../i18n/context";
import type { MessageKey } from "../../i18n/translator";
import { amountWords } from "../../storage/amounts";

export interface Words {
  id: MessageKey;
  values: Record<string, string>;
}

function reasonId({ kind, passed, date, severity }: Attention): MessageKey {
  switch (kind) {
    case "budget":
      return passed ? "why.budget_spent" : date ? "why.budget_runs_out" : "why.budget";
    case "group_quota":
      return date && !passed ? "why.group_quota_fills" : "why.group_quota";
    case "member_quota":
      if (passed && severity === "danger") return "why.member_quota_blocked";
      if (!date) return "why.member_quota";
      return passed ? "why.member_quota_grace" : "why.member_quota_fills";
    default:
      return `why.${kind}`;
  }
}

/** The clause that says why. */
export function reason(i18n: I18n, item: Attention, group: string, today: Day): Words {
  const { format } = i18n;
  const { measure, amount, of, date } = item;
  return {
    id: reasonId(item),
    values: {
      group: item.group ?? group,
      filesystem: item.filesystem ?? "",
      amount: amountWords(i18n, measure, amount),
      whole: amountWords(i18n, measure, of),
      share: format.percent(partOf(amount, of)),
      usage: format.percent(amount),
      entitled: format.percent(of),
      size: format.bytes(item.mean_file_bytes),
      day: format.day(date),
      when: date ? format.when(date, today) : "",
    },
  };
}

/** The sentence around it, which has a place for `{why}`. */
export function addressee({ t, format }: I18n, item: Attention, me: string): Words {
  const { kind, user, name, user_share, user_share_of, date } = item;
  const values = {
    name: name ?? user ?? "",
    share: format.percent(user_share),
    day: format.day(date),
    hours: t(item.measure === "gpu_hours" ? "who.of_gpu_hours" : "who.of_hours"),
  };
  if (user === null) return { id: "who.group", values };
  if (kind === "departed_files" && date) return { id: "who.departed", values };
  const whom = user === me ? "you" : "member";
  if (user_share === null) return { id: `who.${whom}`, values };
  const part = user_share_of === "growth" ? "growth" : kind === "group_quota" ? "held" : "use";
  return { id: `who.${whom}_${part}`, values };
}
