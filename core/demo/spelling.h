/* Values as Slurm's commands print them under SLURM_TIME_FORMAT=%s. */
#pragma once

#include "core/demo/job.h"

/* Returned by value, so that a row can be one call of fprintf(). */
typedef struct {
    char text[112];
} DemoCell;

DemoCell demo_cell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* `Unknown` for 0. */
DemoCell demo_instant(gint64 time);

/* The site's day that is so many before that of `now`. */
DemoCell demo_day(gint64 now, int days_ago);

DemoCell demo_duration(int seconds);
DemoCell demo_tres(const DemoHabit *habit);
DemoCell demo_run_id(const DemoJob *job, const DemoRun *run);
int demo_run_raw_id(const DemoJob *job, const DemoRun *run);

/* Of the tasks that have not started. Their raw id is the job's own. */
DemoCell demo_backlog_id(const DemoJob *job);
