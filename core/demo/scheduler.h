/* A small queue simulation, so that the demo's waits follow from its load. */
#pragma once

#include "core/demo/rules.h"

/*
 * Runs `jobs` (DemoJobs in order of submission) on the site's nodes until `now`, filling in each one's `runs`
 * and `backlog`. No node ever gives out more CPUs, memory or GPUs than it has. `ledger` starts empty, and
 * ends with what the jobs hold at `now`.
 */
void demo_schedule(GPtrArray *jobs, gint64 now, DemoLedger *ledger);
