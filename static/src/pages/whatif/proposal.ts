/** What is proposed, as the address and the API spell it and as the form holds it. */

import { DURATION } from "../../forms/spellings";
import { type Params, pickParams } from "../../state/route";

const PROPOSAL_PARAMS = ["time_limit", "gpus", "cpus"] as const;

export type Proposal = Partial<Record<(typeof PROPOSAL_PARAMS)[number], string>>;

export interface NewLimit {
  pattern?: string;
  time?: string;
}

export interface Draft {
  limits: NewLimit[];
  gpus: Map<string, string | undefined>;
  cpus?: string;
}

export function proposalOf(params: Params): Proposal {
  return pickParams(params, PROPOSAL_PARAMS);
}

function pairs(list = ""): [name: string, value: string][] {
  return list
    .split(",")
    .filter((item) => item.trim())
    .map((item) => {
      const equals = item.lastIndexOf("=");
      return [item.slice(0, Math.max(equals, 0)).trim(), item.slice(equals + 1).trim()];
    });
}

/** Reads `short-*=1-0,long-*=3-0`. A time that cannot be read is kept, for its field to show. */
export function readLimits(list: string | undefined): NewLimit[] {
  return pairs(list).map(([pattern, typed]) => {
    // Here, as for sbatch, two numbers are minutes and seconds.
    const time = /^\d+:\d+$/.test(typed) ? typed.replace(":", " min ") : typed;
    return { pattern: pattern || undefined, time: DURATION.read(time) ?? time };
  });
}

export function draftOf({ time_limit, gpus, cpus }: Proposal): Draft {
  const limits = readLimits(time_limit);
  return { limits: limits.length > 0 ? limits : [{}], gpus: new Map(pairs(gpus)), cpus };
}

/** It has every key, so that it replaces whatever the address had. */
export function proposalFrom({ limits, gpus, cpus }: Draft): Proposal {
  const list = (items: [string, string | undefined][]) =>
    items.flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join() || undefined;
  return {
    time_limit: list(limits.map(({ pattern = "*", time }) => [pattern, time])),
    gpus: list([...gpus]),
    cpus,
  };
}

export function matching(pattern: string, partitions: readonly string[]): string[] {
  const source = pattern
    .replace(/[\\^$.+()[\]{}|]/g, "\\$&")
    .replace(/\*+/g, ".*")
    .replaceAll("?", ".");
  return partitions.filter((name) => new RegExp(`^${source}$`).test(name));
}

/** `short-*` for each beginning that several names share, then the names. */
export function suggestedPatterns(partitions: readonly string[]): string[] {
  const families = new Set(partitions.map((name) => name.replace(/(?<=[-_]).*/, "*")));
  return [
    ...[...families].filter((family) => matching(family, partitions).length > 1),
    ...partitions,
  ];
}
