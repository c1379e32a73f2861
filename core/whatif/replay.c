#include "core/whatif/replay.h"

#include "core/base/order.h"
#include "core/whatif/backlog.h"
#include "core/whatif/releases.h"

#define ANY_LIMIT G_MAXINT32

typedef struct {
    ReplayJob *jobs;
    Backlog *waiting;
    GSequence *running; /* of ReplayJob, by their true ends */
    Releases *planned;
    gint64 now, capacity, used;
} Replay;

static gint64 end_of(const ReplayJob *job)
{
    return job->start + job->run_s;
}

static int by_end(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return COMPARE(end_of(a), end_of(b));
}

static gint64 next_end(const Replay *replay)
{
    GSequenceIter *first = g_sequence_get_begin_iter(replay->running);
    return g_sequence_iter_is_end(first) ? REPLAY_NEVER : end_of(g_sequence_get(first));
}

static void start_now(Replay *replay, ReplayJob *job)
{
    job->start = replay->now;
    replay->used += job->need;
    g_sequence_insert_sorted(replay->running, job, by_end, NULL);
    releases_add(replay->planned, job->start + job->limit_s, job->need);
}

static void start_waiting(Replay *replay, guint32 job)
{
    backlog_remove(replay->waiting, job);
    start_now(replay, &replay->jobs[job]);
}

static void end_first(Replay *replay)
{
    GSequenceIter *first = g_sequence_get_begin_iter(replay->running);
    const ReplayJob *job = g_sequence_get(first);
    replay->used -= job->need;
    releases_add(replay->planned, job->start + job->limit_s, -(gint64)job->need);
    g_sequence_remove(first);
}

static gint64 free_units(const Replay *replay)
{
    return replay->capacity - replay->used;
}

/* A job may pass the head if it ends before the head's planned start, or takes only what that leaves spare.
 */
static void backfill(Replay *replay, const ReplayJob *head)
{
    gint64 missing = head->need - free_units(replay);
    Release enough = releases_reach(replay->planned, missing);
    gint64 window_s = enough.at - replay->now, spare = enough.units - missing;
    for (;;) {
        guint32 brief = backlog_first(replay->waiting, free_units(replay), window_s);
        guint32 small = backlog_first(replay->waiting, MIN(free_units(replay), spare), ANY_LIMIT);
        if (brief == BACKLOG_NONE && small == BACKLOG_NONE)
            return;
        if (small < brief)
            spare -= replay->jobs[small].need;
        start_waiting(replay, MIN(brief, small));
    }
}

static void schedule(Replay *replay)
{
    while (free_units(replay) > 0) {
        guint32 head = backlog_first(replay->waiting, replay->capacity, ANY_LIMIT);
        if (head == BACKLOG_NONE)
            return;
        if (replay->jobs[head].need > free_units(replay)) {
            backfill(replay, &replay->jobs[head]);
            return;
        }
        start_waiting(replay, head);
    }
}

static void admit(Replay *replay, guint32 job)
{
    replay->jobs[job].start = REPLAY_NEVER;
    if (replay->jobs[job].pinned)
        start_now(replay, &replay->jobs[job]);
    else
        backlog_add(replay->waiting, job);
}

void replay_run(GArray *jobs, const GArray *steps)
{
    g_autoptr(Backlog) waiting = backlog_new(jobs);
    g_autoptr(GSequence) running = g_sequence_new(NULL);
    g_autoptr(Releases) planned = releases_new();
    Replay replay = {(ReplayJob *)jobs->data, waiting, running, planned, .capacity = 0};
    for (guint job = 0, step = 0;;) {
        gint64 arrival = job < jobs->len ? replay.jobs[job].arrival : REPLAY_NEVER;
        gint64 change = step < steps->len ? g_array_index(steps, CapacityStep, step).from : REPLAY_NEVER;
        gint64 end = next_end(&replay), outside = MIN(arrival, change);
        replay.now = MIN(end, outside);
        if (replay.now == REPLAY_NEVER)
            return;
        while (next_end(&replay) == replay.now)
            end_first(&replay);
        if (change == replay.now)
            replay.capacity = g_array_index(steps, CapacityStep, step++).units;
        for (; job < jobs->len && replay.jobs[job].arrival == replay.now; job++)
            admit(&replay, job);
        schedule(&replay);
    }
}
