/** The reply of a what-if. docs/reference/whatif.md defines its figures. */

import type { Day, Instant } from "./types";

export interface LimitGpuHours {
  gpu_hours: number | null;
  ran_longer_gpu_hours: number | null;
  beyond_gpu_hours: number | null;
  beyond_gpu_share: number | null;
}

/** Each share is of the same row's jobs or hours. */
export interface LimitFigures extends LimitGpuHours {
  jobs: number;
  users: number;
  ran_longer_jobs: number;
  ran_longer_share: number | null;
  ran_longer_completed: number;
  ran_longer_users: number;
  asked_longer_jobs: number;
  asked_longer_users: number;
  unknown_limit_jobs: number;
  ran_longer_cpu_hours: number | null;
  beyond_cpu_hours: number | null;
  beyond_cpu_share: number | null;
}

export interface TimeLimitEffect {
  total: LimitFigures;
  /** Those with no new limit share one row. */
  partitions: (LimitFigures & { partition: string; new_limit_s: number | null })[];
  gpu_types: (LimitGpuHours & { gpu_type: string })[];
  users: (LimitFigures & { user: string | null })[];
}

export interface JobOverLimit {
  id: string;
  user: string | null;
  partition: string;
  name: string | null;
  submit: Instant;
  start: Instant;
  time_limit_s: number | null;
  elapsed_s: number;
  beyond_s: number;
  cpu_hours: number | null;
}

export interface ReplayFigures {
  jobs: number;
  unfit_jobs: number;
  cut_jobs: number;
  mean_wait_s: number | null;
  median_wait_s: number | null;
  p90_wait_s: number | null;
  capacity: number | null;
  utilisation: number | null;
}

export interface ReplayScenarios {
  recorded: ReplayFigures;
  before: ReplayFigures;
  /** Null if nothing is changed. */
  after: ReplayFigures | null;
  /** Before against recorded. */
  distance: { mean_wait_ratio: number | null; mean_wait_s: number | null };
}

export interface ReplayPool extends ReplayScenarios {
  /** `cpu`, or a type of GPU. */
  pool: string;
  capacity_source: "nodes" | "peak" | "nodes_and_peak";
  least_capacity: number;
  most_capacity: number;
  new_capacity: number | null;
}

export interface Replay {
  pools: ReplayPool[];
  total: ReplayScenarios;
  never_started: number;
}

export interface WhatIf {
  cluster: string;
  from: Day;
  to: Day;
  time_limit: TimeLimitEffect | null;
  replay: Replay | null;
}
