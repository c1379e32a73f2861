import type { HoursMeasure } from "../api/group-types";
import type { Measure } from "../api/storage-types";
import type { I18n } from "../i18n/context";
import { type Format, hourDigits, UNKNOWN } from "../i18n/format";

export const MEASURES = ["bytes", "files"] as const satisfies Measure[];

/** For where a heading already says what is counted. */
export function measureFormat(format: Format, measure: Measure) {
  return measure === "bytes" ? format.bytes : format.many;
}

export function growthWords(format: Format, measure: Measure, growth: number | null): string {
  if (growth === null) return UNKNOWN;
  // Adding zero turns a negative zero into a plain one.
  const rounded = Math.round(Number(growth.toPrecision(3))) + 0;
  return (rounded > 0 ? "+" : "") + measureFormat(format, measure)(rounded);
}

/** With its unit, for a sentence: `1.5 TB`, `2.4 million files`, `300 GPU hours`. */
export function amountWords(
  { t, format }: I18n,
  measure: Measure | HoursMeasure | "jobs" | null,
  amount: number | null,
): string {
  if (amount === null || measure === null) return UNKNOWN;
  if (measure === "bytes") return format.bytes(amount);
  if (measure === "jobs") return t.plural("unit.jobs", amount);
  if (measure !== "files") return t.plural(`unit.${measure}`, amount, hourDigits(amount));
  return Math.abs(amount) < 1e6
    ? t.plural("unit.files", amount)
    : t.plural("unit.million_files", amount / 1e6, 1);
}
