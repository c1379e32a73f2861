/** The API's replies about groups and people. */

import type { Held, Measure, Quota } from "./storage-types";
import type { Day } from "./types";

export type HoursMeasure = "cpu_hours" | "gpu_hours" | "billing_hours";

export interface Budget {
  group: string;
  /** Null for every cluster, and for any type. */
  cluster: string | null;
  gpu_type: string | null;
  measure: HoursMeasure;
  source: "file" | "slurm";
  from: Day | null;
  /** Null where Slurm never resets its count. */
  to: Day | null;
  as_of: Day;
  budget: number;
  used: number;
  left: number;
  share: number | null;
  state: "upcoming" | "on_track" | "running_out" | "spent" | "ended";
  /** The day it ran out, or will at this pace; null if it lasts the period. */
  runs_out: Day | null;
  /** What will have been used by the period's end, at this pace. */
  expected: number | null;
  /** Slurm's count decays at this rate. */
  half_life_s: number | null;
  /** Slurm's own count was not read, so it is worked out from the jobs. */
  estimated: boolean;
}

export interface GroupRow {
  group: string;
  name: string | null;
  kind: string | null;
  parent: string | null;
  /** Today's, without those of sub-groups. */
  /** Null until any membership is known. */
  members: number | null;
  /** The caller's. */
  role: "lead" | "member" | null;
}

export interface Person {
  user: string;
  name: string | null;
}

export interface Member extends Person, Held {
  /** A guest was never a member, yet ran jobs or holds files for the group. */
  role: "lead" | "member" | "departed" | "guest";
  /** The group or sub-group that they are or were in. */
  group: string | null;
  cpu_hours: number;
  gpu_hours: number | null;
  cpu_share: number | null;
  gpu_share: number | null;
  jobs_ended: number;
  jobs_unsuccessful: number;
  cpu_efficiency: number | null;
  mean_wait_s: number | null;
  only_stores: boolean;
}

export interface SubGroup extends Held {
  group: string;
  name: string | null;
  cpu_hours: number;
  gpu_hours: number | null;
}

export interface GroupShare {
  cluster: string;
  /** What Slurm entitles the account to, and what it has had lately. */
  share: number;
  usage: number;
}

/** docs/reference/groups.md gives the rule and the figures of each kind. */
export interface Attention {
  kind:
    | "budget"
    | "group_quota"
    | "member_quota"
    | "departed_files"
    | "small_files"
    | "idle_cpus"
    | "failures"
    | "fair_share";
  severity: "danger" | "warning" | "note";
  /** Who to talk to; only for leads, or the caller. */
  user: string | null;
  name: string | null;
  user_share: number | null;
  user_share_of: "use" | "growth" | null;
  group: string | null;
  filesystem: string | null;
  measure: Measure | HoursMeasure | "jobs" | null;
  amount: number | null;
  of: number | null;
  passed: boolean;
  date: Day | null;
  mean_file_bytes: number | null;
}

export interface GroupDetail {
  /** Every member for a lead; else the caller alone. */
  rows: Member[];
  group: GroupRow;
  leads: Person[];
  sees_members: boolean;
  total: { cpu_hours: number; gpu_hours: number | null };
  storage: Held & { as_of: Day | null };
  /** The gravest first. */
  attention: Attention[];
  subgroups: SubGroup[];
  fair_share: GroupShare[];
  /** Of the group and its sub-groups. */
  budgets: Budget[];
  quotas: Quota[];
}

export interface PeopleMonth {
  month: string;
  /** At its end. */
  enabled: number;
  new: number;
  returned: number;
  departed: number;
}

export interface RankedUser {
  rank: number;
  /** Null with `names=hide`. */
  user: string | null;
  name: string | null;
  amount: number;
  share: number;
  /** With all above. */
  running_share: number;
}

export interface People {
  rows: PeopleMonth[];
  total: {
    registered: number;
    enabled: number;
    renewed: number;
    new: number;
    departed: number;
    new_per_month: number | null;
    net_per_month: number | null;
    peak_month: string | null;
    peak_new: number | null;
    ran_job: number;
    storage_only: number | null;
    storage_only_share: number | null;
    /** With no `from` date, so counted from their first job or file. */
    inferred: number;
    /** With no date, job or file: registered, but in no month. */
    undated: number;
    /** Ran jobs, but are not in the people file. */
    unlisted: number;
  };
  groups: { group: string; name: string | null; kind: string | null; users: number }[];
  kinds: { kind: string | null; groups: number; users: number }[];
  by_cpu_hours: RankedUser[];
  by_jobs: RankedUser[];
}
