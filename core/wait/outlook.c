#include "core/wait/outlook.h"

#include "core/base/order.h"

/* A burst is booked as this many blocks, so that it leaves room in the plan for the jobs behind it. */
enum { BLOCKS_PER_BACKLOG = 8 };

/* No plan is of use this far out, and the sum of all bookings stays far from overflow. */
enum { LONGEST_BOOKING_S = 365 * DAY_S };

gint64 outlook_time_to_limit(const Queued *job, gint64 now)
{
    return MAX(job->start + job->ask.limit - now, 1);
}

gint64 outlook_time_left(const Queued *job, gint64 now)
{
    /* A job that has outlived its guess is given as long again. */
    gint64 elapsed = now - job->start, left = elapsed < job->guess ? job->guess - elapsed : elapsed;
    return MIN(left, outlook_time_to_limit(job, now));
}

static void add_running(Outlook *outlook, const QueueState *state)
{
    const NodePool *pool = outlook->pool;
    const Track *own =
        tracks_find(state->tracks, BY_PARTITION, &(Ask){.partition = outlook->partition}, state->now);
    outlook->free = outlook->capacity = pool ? pool->cpus : track_peak(own, state->now).cpus;
    Horizon by_limit = {0}, by_guess = {0};
    for (const GList *link = (pool ? state->cluster : own)->running.jobs.head; link; link = link->next) {
        const Queued *job = link->data;
        gint64 cpus = pool ? node_pool_share(pool, job) : job->ask.cpus;
        if (!cpus)
            continue;
        gint64 limit = outlook_time_to_limit(job, state->now), left = outlook_time_left(job, state->now);
        horizon_add(&by_limit, limit, cpus);
        horizon_add(&by_guess, left, cpus);
        outlook->free -= cpus;
        outlook->work_left += (double)cpus * (double)left;
        outlook->last_limit = MAX(outlook->last_limit, limit);
    }
    plan_init(&outlook->plans[PLAN_RUNNING_BY_LIMIT], outlook->free, &by_limit);
    plan_init(&outlook->plans[PLAN_RUNNING_BY_GUESS], outlook->free, &by_guess);
}

static void add_starts(Outlook *outlook, const QueueState *state)
{
    for (gint64 i = state->start_count - 1; i >= MAX(state->start_count - STATE_STARTS, 0); i--)
        if (state->starts[i % STATE_STARTS].partition == outlook->partition)
            outlook->starts[outlook->start_count++] = state->starts[i % STATE_STARTS];
}

/* Whether a later job, no smaller and no shorter, has started. Then something other than room holds it. */
static bool is_passed_over(const Outlook *outlook, const Queued *job)
{
    /* A job whose like has started since is only waiting for its turn among them. */
    gint64 since = MAX(job->eligible, job->tracks[BY_SHAPE]->past.last_start);
    for (int i = 0; i < outlook->start_count && outlook->starts[i].start > since; i++) {
        const Started *other = &outlook->starts[i];
        if (other->start - other->wait > job->eligible && other->cpus >= job->ask.cpus &&
            other->limit >= job->ask.limit)
            return true;
    }
    return false;
}

static int compare_order(const void *a, const void *b)
{
    gint64 first = (*(Queued *const *)a)->order, second = (*(Queued *const *)b)->order;
    return COMPARE(first, second);
}

static void add_gpu_demand(GArray *demands, const Backlog *backlog)
{
    guint at = 0;
    while (at < demands->len && g_array_index(demands, GpuDemand, at).type != backlog->gpu_type)
        at++;
    if (at == demands->len)
        g_array_append_vals(demands, &(GpuDemand){.type = backlog->gpu_type}, 1);
    double gpus = (double)backlog->count * (double)backlog->gpus;
    g_array_index(demands, GpuDemand, at).gpus += gpus;
    g_array_index(demands, GpuDemand, at).work += gpus * (double)backlog->limit;
}

void outlook_add(Outlook *outlook, const Backlog *backlog)
{
    if (backlog->gpus)
        add_gpu_demand(outlook->gpu_demand, backlog);
    if (backlog->newest_age <= PROMPT_S)
        outlook->fresh_cpus += (double)backlog->count * (double)backlog->cpus;
    g_array_append_vals(backlog->passed_over ? outlook->passed_over : outlook->backlog, backlog, 1);
    if (backlog->passed_over)
        return;
    outlook->work_queued += backlog_work(backlog);
    outlook->widest = MAX(outlook->widest, backlog->cpus);
    outlook->stuck += backlog->cpus <= outlook->free && backlog->oldest_age > PROMPT_S;
}

static Backlog backlog_of(const Outlook *outlook, const Queued *oldest, gint64 now)
{
    const Track *shape = oldest->tracks[BY_SHAPE];
    const Queued *newest = shape->pending.jobs.tail->data;
    const Ask *ask = &oldest->ask;
    double run = track_run(shape);
    Backlog backlog = {.count = shape->pending.jobs.length,
                       .cpus = ask->cpus,
                       .gpus = ask->gpus,
                       .limit = ask->limit,
                       .guess = run >= 1 ? MIN((gint64)run, ask->limit) : newest->guess,
                       .oldest_age = now - oldest->eligible,
                       .newest_age = now - newest->eligible,
                       .gpu_type = ask->gpu_type,
                       .passed_over = is_passed_over(outlook, oldest)};
    for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
        backlog.tracks[kind] = (guint32)oldest->tracks[kind]->key;
    return backlog;
}

static void add_backlog(Outlook *outlook, const QueueState *state)
{
    g_autoptr(GPtrArray) heads = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, state->waiting_shapes);
    for (void *shape; g_hash_table_iter_next(&iterator, &shape, NULL);) {
        Queued *oldest = ((const Track *)shape)->pending.jobs.head->data;
        if (oldest->ask.partition == outlook->partition ||
            (outlook->pool && g_hash_table_contains(outlook->pool->rivals, &oldest->ask.partition)))
            g_ptr_array_add(heads, oldest);
    }
    g_ptr_array_sort(heads, compare_order);
    for (guint i = 0; i < heads->len; i++) {
        Backlog backlog = backlog_of(outlook, heads->pdata[i], state->now);
        outlook_add(outlook, &backlog);
    }
}

static void book(Plan *plan, const Backlog *backlog, gint64 jobs, gint64 seconds)
{
    /* The jobs of a block run side by side in its share of the CPUs, and otherwise one after another. */
    gint64 all = plan->steps[plan->count - 1].free;
    gint64 abreast = CLAMP(all / BLOCKS_PER_BACKLOG / backlog->cpus, 1, jobs);
    plan_book(plan, abreast * backlog->cpus, MIN(seconds * jobs / abreast, LONGEST_BOOKING_S));
}

void outlook_plan(Outlook *outlook)
{
    Plan *plans = outlook->plans;
    plans[PLAN_QUEUE_BY_LIMIT] = plans[PLAN_HEAD_BY_LIMIT] = plans[PLAN_RUNNING_BY_LIMIT];
    plans[PLAN_QUEUE_BY_GUESS] = plans[PLAN_RUNNING_BY_GUESS];
    int booked = 0;
    for (guint i = 0; i < outlook->backlog->len && booked < PLAN_BOOKINGS; i++) {
        const Backlog *backlog = &g_array_index(outlook->backlog, Backlog, i);
        if (!booked)
            book(&plans[PLAN_HEAD_BY_LIMIT], backlog, 1, backlog->limit);
        gint64 blocks = MIN(backlog->count, BLOCKS_PER_BACKLOG);
        for (gint64 block = 0; block < blocks && booked < PLAN_BOOKINGS; block++, booked++) {
            gint64 jobs = (backlog->count + block) / blocks;
            book(&plans[PLAN_QUEUE_BY_LIMIT], backlog, jobs, backlog->limit);
            book(&plans[PLAN_QUEUE_BY_GUESS], backlog, jobs, backlog->guess);
        }
    }
}

static void empty_queue(Outlook *outlook)
{
    outlook->backlog = g_array_new(FALSE, FALSE, sizeof(Backlog));
    outlook->passed_over = g_array_new(FALSE, FALSE, sizeof(Backlog));
    outlook->gpu_demand = g_array_new(FALSE, FALSE, sizeof(GpuDemand));
    outlook->fresh_cpus = outlook->work_queued = 0;
    outlook->widest = outlook->stuck = 0;
}

Outlook *outlook_without_queue(const Outlook *outlook)
{
    Outlook *copy = g_new(Outlook, 1);
    *copy = *outlook;
    empty_queue(copy);
    return copy;
}

Outlook *outlook_new(const QueueState *state, Key partition)
{
    Outlook *outlook = g_new0(Outlook, 1);
    outlook->partition = partition;
    outlook->pool = machine_pool(state->machine, partition);
    empty_queue(outlook);
    add_running(outlook, state);
    add_starts(outlook, state);
    add_backlog(outlook, state);
    outlook_plan(outlook);
    return outlook;
}

void outlook_free(Outlook *outlook)
{
    g_array_unref(outlook->backlog);
    g_array_unref(outlook->passed_over);
    g_array_unref(outlook->gpu_demand);
    g_free(outlook);
}
