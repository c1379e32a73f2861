/* What a run adds to each of the site's days. docs/reference/figures.md gives the meanings. */
#pragma once

#include "core/base/zone.h"
#include "core/import/run.h"

/* Times are whole milliseconds, so that sums are exact and do not depend on their order. */
typedef enum {
    SUM_WALL_MS,
    SUM_CPU_MS,
    SUM_GPU_MS,
    SUM_NODE_MS,
    SUM_BILLING_MS,
    SUM_SHARD_MS,
    SUM_CPU_USED_MS,
    SUM_CPU_MEASURED_MS,
    SUM_WAIT_S,
    SUM_SUBMIT_WAIT_S,
    SUM_WAITS, /* this and those below are counts */
    SUM_SUBMITTED,
    SUM_STARTED,
    SUM_NEVER_STARTED,
    SUM_COMPLETED,
    SUM_FAILED,
    SUM_CANCELLED,
    SUM_TIMED_OUT,
    SUM_OUT_OF_MEMORY,
    SUM_OTHER,
    SUMS,
} Sum;

/* Receives SUMS amounts. `gpu_type` may be NULL, and lasts only for the call. */
typedef void (*DaySink)(void *data, Day day, const char *gpu_type, const gint64 *amounts);

/* Calls `sink` for each day that the run touches, and again for each type if its GPUs are of several. */
void day_sums_of(const Run *run, Zone *zone, DaySink sink, void *data);
