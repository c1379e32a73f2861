/** Slurm's limits as sentences: those that a partition has, and the one that blocks a job. */

import type { GpuLabels, Limit, QueuedJob } from "../api/cluster-types";
import type { I18n } from "../i18n/context";
import type { MessageKey } from "../i18n/translator";
import { amount, bareAmount } from "./amounts";

export interface Sentence {
  id: MessageKey;
  values: Record<string, string>;
}

/** A user's own association is named by its account, so `user` gives it a better name. */
export function limitSource({ t }: I18n, { source, source_name }: Limit, user: string): string {
  return t(`limit.source.${source}`, { name: source === "user" ? user : source_name });
}

/** One sentence for all the limits of a scope or, where they are totals, of one owner. */
export function limitSentences(
  i18n: I18n,
  labels: GpuLabels,
  limits: Limit[],
  viewer: string,
): Sentence[] {
  const groups = new Map<string, { id: MessageKey; owner: string; amounts: string[] }>();
  for (const limit of limits) {
    const { scope, source, value } = limit;
    const owner = scope.startsWith("group") ? limitSource(i18n, limit, viewer) : "";
    const id: MessageKey = scope === "group" && source === "user" ? "limit.own" : `limit.${scope}`;
    const group = groups.get(id + owner) ?? { id, owner, amounts: [] };
    group.amounts.push(amount(i18n, labels, limit, value));
    groups.set(id + owner, group);
  }
  return [...groups.values()].map(({ id, owner, amounts }) => ({
    id,
    values: { owner, amounts: i18n.format.list(amounts) },
  }));
}

/** `viewer` is the login of who reads it: only to them is a limit "yours". */
export function blockingSentences(
  i18n: I18n,
  labels: GpuLabels,
  { limit, user, account }: QueuedJob,
  viewer: string,
): Sentence[] {
  if (!limit) return [];
  const { t } = i18n;
  const { scope, source, used, asked, value } = limit;
  const personal = scope === "user" || (scope.startsWith("group") && source === "user");
  const owner = personal
    ? t("limit.source.user", { name: user })
    : scope === "account" && account
      ? t("limit.source.account", { name: account })
      : limitSource(i18n, limit, user);
  const values = {
    owner,
    limit: amount(i18n, labels, limit, value),
    used: used === null ? "" : bareAmount(i18n, limit, used),
    asked: asked === null ? "" : bareAmount(i18n, limit, asked),
  };
  const inUse = personal && user === viewer ? "blocked.yours" : "blocked.shared";
  const bound = scope === "job_minimum" ? "blocked.minimum" : "blocked.limit";
  const countsJobs = limit.resource.endsWith("jobs");
  return [
    { id: used === null ? bound : inUse, values },
    ...(asked === null || countsJobs ? [] : [{ id: "blocked.asks" as const, values }]),
  ];
}
