/* A small queue simulation, so that the demo's waits follow from its load. */
#pragma once

#include "core/demo/job.h"

/*
 * Runs `jobs` (DemoJobs in order of submission) on the site's nodes until `now`, filling in each one's `runs`
 * and `backlog`. No node ever gives out more CPUs, memory or GPUs than it has.
 */
void demo_schedule(GPtrArray *jobs, gint64 now);
