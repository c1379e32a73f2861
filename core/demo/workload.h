/* What the invented users submit, and when. */
#pragma once

#include "core/demo/job.h"

/*
 * The DemoJobs that `people` submit in the `days` days up to `now`, in order of submission and not yet run.
 * The caller owns the array, which owns its elements; they point into `people`.
 */
GPtrArray *demo_workload_invent(const GPtrArray *people, gint64 now, int days);
