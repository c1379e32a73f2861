import type { Figures } from "../api/types";
import type { Tone } from "../components/badge";
import type { Colour } from "../components/colours";
import type { IconName } from "../components/icon";
import type { MessageKey, Translator } from "../i18n/translator";

/** Each has a name (`state.X`) and an explanation (`explain.X`) in the catalogues. */
const STATES = {
  PENDING: ["neutral", "clock"],
  RUNNING: ["active", "play"],
  RUNAWAY: ["warning", "alert"],
  SUSPENDED: ["warning", "minus"],
  COMPLETED: ["good", "check"],
  FAILED: ["bad", "close"],
  CANCELLED: ["neutral", "minus"],
  TIMEOUT: ["warning", "clock"],
  OUT_OF_MEMORY: ["bad", "alert"],
  NODE_FAIL: ["bad", "server"],
  BOOT_FAIL: ["bad", "server"],
  PREEMPTED: ["warning", "repeat"],
  DEADLINE: ["warning", "clock"],
  REQUEUED: ["neutral", "repeat"],
  RESIZING: ["neutral", "repeat"],
  REVOKED: ["neutral", "minus"],
  ENDED: ["neutral", "minus"],
  MIXED: ["neutral", "layers"],
} as const satisfies Record<string, readonly [Tone, IconName]>;

export function isKnownState(state: string): state is keyof typeof STATES {
  return Object.hasOwn(STATES, state);
}

/** A state that a later Slurm adds is shown under Slurm's own word. */
export function describeState(
  t: Translator,
  state: string,
): { name: string; tone: Tone; icon: IconName } {
  if (!isKnownState(state)) return { name: state, tone: "neutral", icon: "info" };
  const [tone, icon] = STATES[state];
  return { name: t(`state.${state}`), tone, icon };
}

export interface Outcome {
  figure: Extract<keyof Figures, `jobs_${string}`>;
  /** As the API's `state` filter takes them. */
  states: string;
  label: MessageKey;
  colour: Colour;
}

export const OUTCOMES: readonly Outcome[] = [
  { figure: "jobs_completed", states: "COMPLETED", label: "state.COMPLETED", colour: "green" },
  { figure: "jobs_failed", states: "FAILED", label: "state.FAILED", colour: "red" },
  { figure: "jobs_timed_out", states: "TIMEOUT", label: "state.TIMEOUT", colour: "amber" },
  {
    figure: "jobs_out_of_memory",
    states: "OUT_OF_MEMORY",
    label: "state.OUT_OF_MEMORY",
    colour: "pink",
  },
  { figure: "jobs_cancelled", states: "CANCELLED", label: "state.CANCELLED", colour: "sky" },
  {
    figure: "jobs_other",
    states: "NODE_FAIL,BOOT_FAIL,PREEMPTED,DEADLINE,ENDED",
    label: "outcomes.rest",
    colour: "grey",
  },
];

export function stateColour(state: string): Colour {
  if (state === "RUNNING") return "blue";
  return OUTCOMES.find(({ states }) => states === state)?.colour ?? "grey";
}
