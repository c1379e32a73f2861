/* Writes scheduled jobs as `sacct -P --duplicates` does under SLURM_TIME_FORMAT=%s. */
#pragma once

#include "core/demo/job.h"

#include <stdio.h>

void demo_sacct_write_header(FILE *out);

/* Writes a row and a batch step for each of the job's runs, then one row for the tasks that never started. */
void demo_sacct_write_job(FILE *out, const DemoJob *job);
