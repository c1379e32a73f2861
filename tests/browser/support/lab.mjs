// The lab cluster's saved output, with a queue and settings written for the tests.
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { CHECKOUT } from "./quipu.mjs";

export const ME = userInfo().username;
export const MARKUP = "<img src=x onerror=alert(1)>";

const saved = (name) => readFileSync(join(CHECKOUT, "tests/data/lab", name), "utf8");
const table = (rows) => rows.map((row) => `${row.join("|")}\n`).join("");

/** Slurm's way of writing a time, in UTC. */
export function hoursFromNow(hours) {
  return new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 19);
}

export const PARTITIONS = saved("scontrol-partition-oneline.txt");
export const NODES = saved("scontrol-node.txt");

/** The lab's, with a cap of four GPUs a user on long-gpu-big. */
export const QOS = saved("sacctmgr-qos.psv").replace(
  /^(long-gpu-big\|.*\|cpu=32\|\|\|\|)/m,
  "$1gres/gpu=4",
);

export const ASSOCIATIONS = `${saved("sacctmgr-assoc.psv")}99|lab|bio||${ME}|1|normal\n`;

/** Far enough ahead never to have passed. */
export const MAINTENANCE = saved("scontrol-reservation.txt").replaceAll("2027-", "2077-");

export function config(settings = {}) {
  const lines = Object.entries({
    AccountingStorageEnforce: "associations,limits,qos",
    ClusterName: "lab",
    PriorityDecayHalfLife: "7-00:00:00",
    PriorityFavorSmall: "No",
    PriorityMaxAge: "2-00:00:00",
    PriorityType: "priority/multifactor",
    PriorityWeightAge: 1000,
    PriorityWeightFairShare: 3000,
    PriorityWeightJobSize: 1000,
    SchedulerType: "sched/backfill",
    SLURM_VERSION: "22.05.8",
    ...settings,
  }).map(([name, value]) => `${name.padEnd(23)} = ${value}\n`);
  return `Configuration data as of ${hoursFromNow(0)}\n${lines.join("")}`;
}

const QUEUED = {
  JOBID: "",
  USER: ME,
  ACCOUNT: "bio",
  QOS: "normal",
  PARTITION: "short-cpu",
  STATE: "PENDING",
  PRIORITY: 1000,
  SUBMIT_TIME: hoursFromNow(-4),
  START_TIME: "N/A",
  TIME_LIMIT: "12:00:00",
  TRES_ALLOC: "cpu=2,mem=2G,node=1",
  REASON: "Priority",
  NAME: "job",
};

export function squeue(jobs) {
  return table([Object.keys(QUEUED), ...jobs.map((job) => Object.values({ ...QUEUED, ...job }))]);
}

const gpus = (count) => ({
  PARTITION: "long-gpu-big",
  TRES_ALLOC: `cpu=2,mem=2G,node=1,gres/gpu=${count},gres/gpu:a100=${count}`,
});

export const QUEUE = [
  {
    JOBID: 1,
    NAME: "train",
    STATE: "RUNNING",
    REASON: "None",
    START_TIME: hoursFromNow(-3),
    ...gpus(4),
  },
  { JOBID: 2, NAME: "train-more", REASON: "QOSMaxGRESPerUser", PRIORITY: 3000, ...gpus(1) },
  { JOBID: 3, NAME: MARKUP, REASON: "DependencyNeverSatisfied", PRIORITY: 1 },
  {
    JOBID: 4,
    NAME: "not-mine",
    USER: "davi",
    ACCOUNT: "beamline",
    REASON: "Resources",
    PRIORITY: 5000,
  },
  { JOBID: 5, NAME: "align", PRIORITY: 2500, START_TIME: "2077-01-05T09:30:00" },
  { JOBID: "6_[1-40]", NAME: "sweep" },
];

export const PRIORITIES = table([
  ["JOBID", "PARTITION", "AGE", "FAIRSHARE", "JOBSIZE"],
  [5, "short-cpu", 400, 2000, 100],
]);
