import type { Figures } from "../api/types";
import type { Format } from "../i18n/format";
import type { MessageKey, Translator } from "../i18n/translator";

/** The figures that add up over days and names, so that they can be stacked and ranked. */
export const ADDITIVE_FIGURES = ["cpu_hours", "gpu_hours", "jobs_submitted"] as const;
export type AdditiveFigure = (typeof ADDITIVE_FIGURES)[number];

export function figureFormat(format: Format, figure: AdditiveFigure) {
  return figure === "jobs_submitted" ? format.count : format.hours;
}

export function completedShare({ jobs_completed, jobs_ended, jobs_other }: Figures): number | null {
  // A file without states puts every job under "other", which is not the same as none completing.
  return jobs_ended > jobs_other ? jobs_completed / jobs_ended : null;
}

export function isIdle(total: Figures): boolean {
  const { wall_hours, jobs_submitted, jobs_started, jobs_ended, jobs_never_started } = total;
  return wall_hours + jobs_submitted + jobs_started + jobs_ended + jobs_never_started === 0;
}

type Defined<Key> = Key extends `definition.${infer Name}` ? Name : never;
type Labelled<Key> = Key extends `figure.${infer Name}` ? Name : never;

/** A figure has the same name and definition wherever it is shown. */
export function figureWords(t: Translator, figure: Defined<MessageKey> & Labelled<MessageKey>) {
  return { label: t(`figure.${figure}`), definition: t(`definition.${figure}`) };
}
