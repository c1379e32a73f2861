// A few invented jobs of March 2023, whose figures can be worked out on paper.

export const HOSTILE_NAMES = [
  "<img src=x onerror=alert(1)>",
  "=1+1",
  "\u001b[31mred\u001b[0m",
  "{count} & </table>",
];

const DEFAULTS = {
  JobID: "",
  JobIDRaw: "",
  User: "ana",
  Account: "physics",
  Partition: "short",
  State: "COMPLETED",
  ExitCode: "0:0",
  Submit: "2023-03-10T08:00:00",
  Eligible: "2023-03-10T08:00:00",
  Start: "2023-03-10T09:00:00",
  End: "2023-03-10T10:00:00",
  Elapsed: "01:00:00",
  Timelimit: "08:00:00",
  NNodes: "1",
  NCPUS: "4",
  ReqMem: "8G",
  AllocTRES: "cpu=4,mem=8G,node=1",
  TotalCPU: "",
  MaxRSS: "",
  NodeList: "node1",
  JobName: "",
};

const outOfMemory = {
  JobID: "100",
  JobName: "assemble",
  State: "OUT_OF_MEMORY",
  Eligible: "2023-03-10T08:20:00",
  End: "2023-03-10T11:00:00",
  Elapsed: "02:00:00",
  TotalCPU: "06:00:00",
};

const JOBS = [
  outOfMemory,
  { ...outOfMemory, JobID: "100.batch", JobName: "batch", User: "", MaxRSS: "4G" },
  ...Array.from({ length: 12 }, (_, task) => ({
    JobID: `200_${task}`,
    JobIDRaw: String(201 + task),
    JobName: "sweep",
    ...(task < 9 ? {} : { State: "FAILED", ExitCode: "2:0" }),
    ...(task === 9 && { State: "TIMEOUT", ExitCode: "0:0" }),
  })),
  { JobID: "300", JobName: "retried", State: "REQUEUED" },
  {
    JobID: "300",
    JobName: "retried",
    Submit: "2023-03-10T10:00:00",
    Eligible: "2023-03-10T10:00:00",
    Start: "2023-03-10T12:00:00",
    End: "2023-03-10T13:00:00",
  },
  {
    JobID: "400",
    JobName: "withdrawn",
    State: "CANCELLED by 1000",
    Start: "None",
    Elapsed: "00:00:00",
    AllocTRES: "",
    NodeList: "None assigned",
  },
  ...HOSTILE_NAMES.map((JobName, index) => ({
    JobID: String(500 + index),
    JobName,
    User: "eve",
    Account: "<b>bold</b>",
  })),
];

/** As `sacct -P` prints them. */
export const SMALL_HISTORY = [
  Object.keys(DEFAULTS),
  ...JOBS.map((job) => Object.values({ ...DEFAULTS, JobIDRaw: job.JobID, ...job })),
]
  .map((fields) => `${fields.join("|")}\n`)
  .join("");
