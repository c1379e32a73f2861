#include "core/wait/measures.h"

#include <math.h>

enum {
    /* The date lets a tree set apart the days since a policy changed. Two days fit in each step of a byte. */
    DATE_CYCLE_S = 2 * G_MAXUINT8 * DAY_S,
};

static void measure_ask(const QueueState *state, const Ask *ask, double *values)
{
    double cpus = (double)ask->cpus;
    values[ASK_CPUS] = cpus;
    values[ASK_LIMIT] = (double)ask->limit;
    values[ASK_WORK] = cpus * (double)ask->limit / HOUR_S;
    values[ASK_GUESS] = (double)queue_state_guess_run(state, ask);
    values[ASK_NODES] = (double)ask->nodes;
    values[ASK_CPUS_PER_NODE] = ask->nodes ? cpus / (double)ask->nodes : 0;
    values[ASK_MEMORY_PER_CPU] = (double)ask->memory / cpus;
    values[ASK_GPUS] = (double)ask->gpus;
    /* In UTC: a tree finds the site's working hours wherever they fall. */
    values[CLOCK_DAY] = (double)(state->now % DAY_S) / DAY_S;
    values[CLOCK_WEEK] = (double)(state->now % WEEK_S) / WEEK_S;
    values[CLOCK_DATE] = (double)(state->now % DATE_CYCLE_S) / DATE_CYCLE_S;
    values[CLOCK_DAY_AT_LIMIT] = (double)((state->now + ask->limit) % DAY_S) / DAY_S;
}

static void measure_room(const Outlook *outlook, const Ask *ask, double *values)
{
    double capacity = (double)MAX(outlook->capacity, 1), free = (double)MAX(outlook->free, 0);
    values[FREE_CPUS] = free;
    values[FREE_SHARE] = free / capacity;
    values[FREE_OVER_ASKED] = free / (double)ask->cpus;
    /* Before maintenance, nothing runs past its start. */
    values[LIMIT_OVER_LAST] = (double)ask->limit / (double)(outlook->last_limit + 1);
    values[DRAIN_RUNNING] = outlook->work_left / capacity;
    values[DRAIN_ALL] = (outlook->work_left + outlook->work_queued) / capacity;

    const Plan *plans = outlook->plans;
    values[START_BY_LIMIT] = (double)plan_start(&plans[PLAN_RUNNING_BY_LIMIT], ask->cpus, 1);
    values[START_BY_GUESS] = (double)plan_start(&plans[PLAN_RUNNING_BY_GUESS], ask->cpus, 1);
    values[PLANNED_BY_LIMIT] = (double)plan_start(&plans[PLAN_QUEUE_BY_LIMIT], ask->cpus, ask->limit);
    values[PLANNED_BY_GUESS] = (double)plan_start(&plans[PLAN_QUEUE_BY_GUESS], ask->cpus, ask->limit);
    values[PLANNED_BEHIND_HEAD] = (double)plan_start(&plans[PLAN_HEAD_BY_LIMIT], ask->cpus, ask->limit);
    values[PLANNED_SHORT] =
        (double)plan_start(&plans[PLAN_QUEUE_BY_GUESS], ask->cpus, (gint64)values[ASK_GUESS]);
    values[PLANNED_MEAN] = cbrt(values[PLANNED_BY_LIMIT] * (values[PLANNED_BY_GUESS] + MINUTE_S) *
                                (values[START_BY_GUESS] + MINUTE_S));
    values[PLANNED_SPARE] = (double)plan_spare(&plans[PLAN_QUEUE_BY_LIMIT], ask->limit) / (double)ask->cpus;
}

static void measure_backlog(const Outlook *outlook, const Ask *ask, double *values)
{
    double narrower_work = 0;
    gint64 narrower = 0, easier = 0, oldest = 0, newest = WAIT_LARGEST, of_others = 0;
    for (guint i = 0; i < outlook->backlog->len; i++) {
        const Backlog *other = &g_array_index(outlook->backlog, Backlog, i);
        if (other->cpus > ask->cpus)
            continue;
        narrower += other->count;
        narrower_work += other->work;
        /* Masks, as a branch here is a coin toss, thousands of times for each partition. */
        gint64 is_easier = -(gint64)(other->limit <= ask->limit);
        easier += is_easier & other->count;
        oldest = MAX(oldest, is_easier & (other->oldest_age + 1));
        newest = MIN(newest, other->newest_age | (~is_easier & WAIT_LARGEST));
        of_others += is_easier & (other->user != ask->user) & (other->oldest_age > PROMPT_S);
    }
    double capacity = (double)MAX(outlook->capacity, 1);
    values[FREE_AFTER_QUEUE] = (double)outlook->free / (outlook->fresh_cpus + (double)ask->cpus);
    values[NARROWER_JOBS] = (double)narrower;
    values[NARROWER_DRAIN] = narrower_work / capacity;
    values[EASIER_JOBS] = (double)easier;
    values[EASIER_OLDEST] = (double)oldest;
    values[EASIER_NEWEST] = (double)newest;
    values[EASIER_OF_OTHERS] = (double)of_others;
    values[STUCK_SHAPES] = (double)outlook->stuck;
    values[LIVE_SHAPES] = outlook->backlog->len;
    values[WIDEST_PENDING] = (double)outlook->widest / capacity;
}

static double gpus_queued(const Outlook *outlook, Key type)
{
    double gpus = 0;
    for (guint i = 0; i < outlook->gpu_demand->len; i++) {
        const GpuDemand *demand = &g_array_index(outlook->gpu_demand, GpuDemand, i);
        if (!type || !demand->type || demand->type == type)
            gpus += demand->gpus;
    }
    return gpus;
}

static double unlikeness(gint64 a, gint64 b)
{
    return (double)MAX(a, b) / (double)MAX(MIN(a, b), 1);
}

static void measure_starts(const Outlook *outlook, const Ask *ask, gint64 now, double *values)
{
    values[WIDER_SINCE] = values[LONGER_SINCE] = values[HARDER_SINCE] = values[PROMPT_SINCE] = INFINITY;
    values[LONGER_WAIT] = values[HARDER_WAIT] = values[SIMILAR_WAIT] = NAN;
    double nearest = INFINITY;
    for (int i = outlook->start_count - 1; i >= 0; i--) {
        const Started *other = &outlook->starts[i];
        double since = (double)(now - other->start), wait = (double)other->wait;
        bool wider = other->cpus >= ask->cpus, longer = other->limit >= ask->limit;
        if (wider)
            values[WIDER_SINCE] = since;
        if (longer) {
            values[LONGER_SINCE] = since;
            values[LONGER_WAIT] = wait;
        }
        if (wider && longer) {
            values[HARDER_SINCE] = since;
            values[HARDER_WAIT] = wait;
            if (wait <= PROMPT_S)
                values[PROMPT_SINCE] = since;
        }
        double distance = unlikeness(other->cpus, ask->cpus) * unlikeness(other->limit, ask->limit) *
                          (since + wait + HOUR_S);
        if (distance <= nearest) {
            nearest = distance;
            values[SIMILAR_WAIT] = wait;
        }
    }
}

static void measure_nodes(const QueueState *state, const Outlook *outlook, const Ask *ask, double *values)
{
    NodeFit fit = {NAN, NAN, NAN, NAN};
    if (outlook->pool) {
        fit = machine_fit(state->machine, outlook->pool, ask, state->now);
    } else if (ask->gpus) {
        const Track *type = tracks_find(state->tracks, BY_GPU, ask, state->now);
        fit.all_gpus = (double)track_peak(type, state->now).gpus;
        fit.free_gpus = fit.all_gpus - type->running.gpus;
    }
    values[NODE_COPIES] = fit.copies;
    values[NODE_START] = fit.seconds;
    values[GPUS_FREE] = ask->gpus ? fit.free_gpus / (double)ask->gpus : NAN;
    values[GPUS_QUEUED] = ask->gpus ? gpus_queued(outlook, ask->gpu_type) / fmax(fit.all_gpus, 1) : NAN;
}

void measure_request(const QueueState *state, const Outlook *outlook, const Ask *ask, double *values)
{
    measure_ask(state, ask, values);
    measure_room(outlook, ask, values);
    measure_backlog(outlook, ask, values);
    measure_starts(outlook, ask, state->now, values);
    measure_nodes(state, outlook, ask, values);
}
