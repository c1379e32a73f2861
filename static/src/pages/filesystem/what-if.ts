/** The assumptions of a what-if, as the address and as the API spell them. */

import type { ForecastQuery } from "../../api/client";
import type { Params } from "../../state/route";
import { isDay } from "../../time/days";

/** Growth is in per cent a year. Each bound is a field's, and keeps a number free of an exponent. */
export const AMOUNTS = {
  growth: { min: 0, max: 1000 },
  add_tb: { min: 0.001, max: 1_000_000 },
  add_million_files: { min: 0.001, max: 1_000_000 },
};

export type Amount = keyof typeof AMOUNTS;

export const WHAT_IF_PARAMS = [...(Object.keys(AMOUNTS) as Amount[]), "on"] as const;

/** Undefined where nothing is assumed. What cannot be read is not assumed. */
export function assumptions(params: Params): Pick<ForecastQuery, "growth" | "add"> | undefined {
  const read = (name: Amount) => {
    const value = Number.parseFloat(params[name] ?? "");
    return value >= AMOUNTS[name].min && value <= AMOUNTS[name].max ? value : undefined;
  };
  const [growth, terabytes, millions] = [read("growth"), read("add_tb"), read("add_million_files")];
  const on = isDay(params.on ?? "") ? `@${params.on}` : "";
  const add = [
    ...(terabytes ? [`${terabytes}TB${on}`] : []),
    ...(millions ? [`${Math.round(millions * 1e6)}files${on}`] : []),
  ];
  if (growth === undefined && add.length === 0) return undefined;
  return {
    growth: growth === undefined ? undefined : `${growth}%`,
    add: add.length > 0 ? add : undefined,
  };
}
