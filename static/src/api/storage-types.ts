/** The API's replies about storage. Amounts are in the unit of their measure. */

import type { Day, Instant } from "./types";

export type Measure = "bytes" | "files";

/** When a share of the capacity is reached. */
export interface Outlook {
  as_of: Day;
  used: number;
  capacity: number | null;
  growth_per_month: number | null;
  model: "linear" | "compound" | null;
  /** The history that the model rests on. */
  window_days: number | null;
  threshold: 0.8 | 1;
  /** `distant` is not within ten years. */
  state: "passed" | "expected" | "distant" | "too_little_history" | "no_capacity";
  date: Day | null;
  earliest: Day | null;
  /** Null beside a date where it may not come within ten years. */
  latest: Day | null;
  /** How far off the method was on this series' past, as a fraction, and how far ahead it looked. */
  past_error: number | null;
  past_error_days: number | null;
  /** Of a what-if that adds capacity on a later day: the same share of what that comes to. */
  enlarged?: Outlook | null;
}

export interface CurvePoint {
  day: Day;
  expected: number;
  low: number;
  high: number;
  capacity: number | null;
}

export interface Trend {
  filesystem: string;
  measure: Measure;
  /** Both with `include=history`. */
  history?: { day: Day; used: number }[];
  curve?: CurvePoint[];
}

export interface Forecast {
  /** Only those of the threshold 1 have a curve. */
  rows: (Outlook & Trend)[];
}

interface Snapshot extends Trend {
  day: Day;
  /** It may pass 1. */
  share: number | null;
  full_on: Day | null;
  /** For 0.8, then for 1. */
  forecast: Outlook[];
}

/** What a user or a group holds on a file system. Its share is of the soft limit, else of the hard one. */
export interface Quota extends Snapshot {
  user: string | null;
  group: string | null;
  /** What the limit is set on, if not on a user alone. */
  holder_kind: "project" | "fileset" | "directory" | "group" | null;
  holder: string | null;
  used: number | null;
  soft_limit: number | null;
  hard_limit: number | null;
  /** `near` is from 80%, `over` is in grace, and `blocked` is at the hard limit or past the grace. */
  state: "unlimited" | "unknown" | "fine" | "near" | "over" | "blocked";
  grace_until: Instant | null;
  /** Some servers did not answer, so more may be in use. */
  incomplete: boolean;
}

export interface Quotas {
  /** The fullest first. */
  rows: Quota[];
  /** Of all, before `limit`. */
  count: number;
}

export interface Filesystem extends Snapshot {
  used: number;
  capacity: number | null;
  peak: number;
  peak_day: Day;
  /** As recorded from `growth_from` to `day`. */
  growth_per_month: number | null;
  growth_from: Day | null;
  previous_growth_per_month: number | null;
}

export type Held = Record<Measure, number | null>;

export interface GroupHolding extends Held {
  filesystem: string;
  group: string;
}

export interface Grower {
  filesystem: string;
  measure: Measure;
  user: string | null;
  group: string | null;
  used: number;
  growth: number;
  from: Day;
}

export interface SmallFiles {
  filesystem: string;
  user: string;
  bytes: number;
  files: number;
  /** Of the files in use there. */
  share: number;
  mean_file_bytes: number;
  /** With smaller files than this, inodes run out before bytes. */
  even_file_bytes: number | null;
}

export interface Filesystems {
  rows: Filesystem[];
  /** These three with `include=rankings`, each with the largest first. */
  groups?: GroupHolding[];
  growers?: Grower[];
  small_files?: SmallFiles[];
}
