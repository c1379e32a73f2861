/* One queue in front of one pool of like units, served first come first served with EASY backfill. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define REPLAY_NEVER G_MAXINT64

typedef struct {
    gint64 arrival;
    gint64 start;   /* the result, or REPLAY_NEVER if the pool never had room for it */
    gint32 need;    /* units, at least one */
    gint32 run_s;   /* which the scheduler learns only when the job ends */
    gint32 limit_s; /* what the scheduler plans by; at least run_s */
    bool pinned;    /* it starts on arrival, room or not */
} ReplayJob;

/* The pool has `units` from this instant until the next step. */
typedef struct {
    gint64 from, units;
} CapacityStep;

/*
 * Sets the start of each ReplayJob of `jobs`, which are in order of arrival. `steps` are in order of time,
 * and only pinned jobs start before the first. A job that is larger than the pool holds up no other.
 */
void replay_run(GArray *jobs, const GArray *steps);
