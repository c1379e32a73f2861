import type { Job } from "../api/types";
import type { Column } from "../components/data-table";
import { Meter } from "../components/meter";
import type { I18n } from "../i18n/context";
import { UNKNOWN } from "../i18n/format";
import { JobState } from "./state-badge";

/** The columns after a job's name. A sortable one has the API's name for it as its key. */
export function jobColumns({ t, format }: I18n, withUser: boolean): Column<Job>[] {
  const submitted = ({ submit }: Job) => (
    <time dateTime={submit}>
      {format.day(submit.slice(0, 10))} <small>{format.clock(submit)}</small>
    </time>
  );
  const size = ({ cpus, gpus }: Job) => (
    <>
      {format.count(cpus)}
      {gpus ? <small>+ {t.plural("unit.gpus", gpus)}</small> : null}
    </>
  );
  const efficiency = ({ cpu_efficiency: fraction }: Job) => (
    <span class="q-efficiency">
      {format.percent(fraction)}
      {fraction !== null && <Meter fraction={fraction} />}
    </span>
  );
  const user: Column<Job> = {
    key: "user",
    label: t("key.user"),
    from: "md",
    cell: (job) => <bdi class="q-clipped">{job.user}</bdi>,
  };
  const number = { numeric: true, sortable: true };

  return [
    ...(withUser ? [user] : []),
    { key: "state", label: t("job.state"), cell: (job) => <JobState job={job} /> },
    {
      key: "partition",
      label: t("key.partition"),
      from: "lg",
      cell: (job) => <bdi class="q-clipped">{job.partition ?? UNKNOWN}</bdi>,
    },
    { key: "submit", label: t("job.submitted"), from: "sm", sortable: true, cell: submitted },
    {
      ...number,
      key: "wait_s",
      label: t("figure.job_wait"),
      from: "lg",
      cell: (job) => format.duration(job.wait_s),
    },
    {
      ...number,
      key: "elapsed_s",
      label: t("figure.elapsed"),
      from: "md",
      cell: (job) => format.duration(job.start ? job.elapsed_s : null),
    },
    { ...number, key: "cpus", label: t("job.cpus"), from: "xl", cell: size },
    {
      ...number,
      key: "cpu_hours",
      label: t("chart.cpu_hours"),
      cell: (job) => format.hours(job.cpu_hours),
    },
    {
      ...number,
      key: "gpu_hours",
      label: t("chart.gpu_hours"),
      from: "xl",
      cell: (job) => format.hours(job.gpu_hours),
    },
    {
      ...number,
      key: "cpu_efficiency",
      label: t("figure.cpu_efficiency"),
      from: "xl",
      cell: efficiency,
    },
  ];
}
