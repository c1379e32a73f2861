import type { NameKey } from "../api/types";
import type { Translator } from "../i18n/translator";

/** Where a summary puts what is not among its largest series. */
export const OTHERS = "(others)";

/** Translates the API's own words, and leaves the site's names as they are. */
export function displayName(t: Translator, key: NameKey, name: string | null | undefined): string {
  if (name === null || name === undefined) return t("value.unknown");
  if (name === OTHERS) return t("value.others");
  if (key === "group" && name === "unassigned") return t("value.unassigned");
  if (key === "gpu_type" && (name === "none" || name === "untyped" || name === "mixed")) {
    return t(`value.gpu_${name}`);
  }
  return name;
}
