/*
 * What a list of jobs can be sorted by. A place in a list is a job with all its runs, or an array with all
 * its tasks. listed_day stores figures in this order, so a change here needs a migration.
 */
#pragma once

/* A run that ended counts even if another followed it; a record that was only overtaken does not. */
#define IS_LISTED "(NOT r.superseded OR r.task <> -2 AND (r.end_time IS NOT NULL OR r.elapsed_s > 0))"

/* The only run of its place. None is listed after its submit, but PostgreSQL would take = to be rare. */
#define IS_ALONE "r.task = -1 AND r.listed_at >= r.submit AND NOT r.superseded"

#define CPU_S "elapsed_s::float8 * cpus"
#define GPU_S "elapsed_s::float8 * gpus"

/* Which of a place's runs its value can do without, if they are too small for a page of the largest. */
#define ANY_SMALL "true"
#define ZEROS "{run_value} <= 0"
#define NONE "false"

/* Its name, its value for the runs of one place, the same for a place that has one run, and one of the above.
 */
#define SORTS(X)                                                                                             \
    X("submit", "0", "0", NONE)                                                                              \
    X("elapsed_s", "max(elapsed_s)", "elapsed_s", ANY_SMALL)                                                 \
    X("wait_s", "max(wait_s)", "wait_s", ANY_SMALL)                                                          \
    X("cpus", "max(cpus)", "cpus", ANY_SMALL)                                                                \
    X("cpu_hours", "coalesce(sum(" CPU_S "), 0)", "coalesce(" CPU_S ", 0)", ZEROS)                           \
    X("gpu_hours", "sum(" GPU_S ")", GPU_S, ZEROS)                                                           \
    X("cpu_efficiency",                                                                                      \
      "sum(cpu_used_ms::float8) / nullif(sum(" CPU_S ") FILTER (WHERE cpu_used_ms >= 0), 0)",                \
      "cpu_used_ms / nullif(" CPU_S ", 0)", NONE)                                                            \
    X("id", "job_number", "job_number", ANY_SMALL)
