/* Free CPUs over the time ahead, as a backfill scheduler would book them. Times are seconds from now. */
#pragma once

#include "core/wait/horizon.h"

/* Schedulers also look only so far down the queue: Slurm's default was long 100 jobs. */
enum { PLAN_BOOKINGS = 100 };

typedef struct {
    int count;
    struct {
        gint64 from, free;
    } steps[1 + HORIZON_SLOTS + PLAN_BOOKINGS];
} Plan;

void plan_init(Plan *plan, gint64 free, const Horizon *releases);

/* When `cpus` are first free for `seconds` on end. More than there will ever be count as all of them. */
gint64 plan_start(const Plan *plan, gint64 cpus, gint64 seconds);

/* Takes them from then. At most PLAN_BOOKINGS times. */
void plan_book(Plan *plan, gint64 cpus, gint64 seconds);

/* The fewest CPUs that are free at any time in the next `seconds`. */
gint64 plan_spare(const Plan *plan, gint64 seconds);
