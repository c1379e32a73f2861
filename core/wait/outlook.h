/* All about one partition at one moment that does not depend on the request. */
#pragma once

#include "core/wait/plan.h"
#include "core/wait/state.h"

/* Slurm's main scheduler runs at least each minute, so a job that could start has done so by then. */
enum { PROMPT_S = 2 * MINUTE_S };

/* The pending jobs of one user with one request. */
typedef struct {
    gint64 order, count, cpus, limit, guess;
    gint64 oldest_age, newest_age;
    double work; /* CPU seconds, by guess */
    Key user;
} Backlog;

typedef struct {
    Key type;
    double gpus;
} GpuDemand;

typedef enum {
    PLAN_RUNNING_BY_LIMIT,
    PLAN_RUNNING_BY_GUESS,
    PLAN_QUEUE_BY_LIMIT,
    PLAN_QUEUE_BY_GUESS,
    PLAN_HEAD_BY_LIMIT, /* only the first pending job has a reservation, as in EASY backfill */
    PLAN_KINDS,
} PlanKind;

typedef struct {
    Key partition;
    const NodePool *pool; /* NULL if its nodes are unknown */
    gint64 capacity, free;
    double work_left;  /* of the running jobs, in CPU seconds by guess */
    gint64 last_limit; /* seconds until the last running job's limit */

    /* These take in the pending jobs of the partitions that share its nodes. */
    GArray *gpu_demand;
    double fresh_cpus; /* of the jobs that the scheduler may not have seen yet */
    GArray *backlog;   /* oldest first, without the jobs that were passed over */
    double work_queued;
    gint64 widest, stuck; /* of the backlog: the most CPUs, and how many entries fit yet wait */

    Started starts[STATE_STARTS]; /* its own, newest first */
    int start_count;
    Plan plans[PLAN_KINDS];
} Outlook;

/* It holds as long as the state does not change. */
Outlook *outlook_new(const QueueState *state, Key partition);
void outlook_free(Outlook *outlook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outlook, outlook_free)

/* Seconds until a running job reaches its limit, and until it is likely to end. */
gint64 outlook_time_to_limit(const Queued *job, gint64 now);
gint64 outlook_time_left(const Queued *job, gint64 now);
