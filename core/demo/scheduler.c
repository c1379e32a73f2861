#include "core/demo/scheduler.h"

#include "core/base/order.h"

enum {
    /* Slurm holds a requeued job for this long. */
    REQUEUE_DELAY = 2 * DEMO_MINUTE,
    /* A job that asks for no more than this may use a node that is being emptied for another. */
    BACKFILL_LIMIT = 2 * DEMO_HOUR,
    NO_NODE = -1,
    /* cpu03, which is empty when the featured people submit their arrays. */
    ARRAYS_NODE = 2,
};

typedef struct {
    gint64 clock, now;
    GSequence *events;
    guint64 events_made;
    DemoLedger *ledger;
    GQueue interactive[DEMO_HARDWARE_COUNT];
    GQueue batch[DEMO_HARDWARE_COUNT];
} Scheduler;

typedef struct Event Event;
struct Event {
    gint64 time;
    guint64 serial; /* orders the events of one second */
    void (*happen)(Scheduler *scheduler, const Event *event);
    DemoJob *job;
    guint run;
};

static gint by_time(gconstpointer left, gconstpointer right, gpointer unused G_GNUC_UNUSED)
{
    const Event *a = left;
    const Event *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return COMPARE(a->serial, b->serial);
}

static void expect(Scheduler *scheduler, Event event)
{
    Event *copy = g_new(Event, 1);
    *copy = event;
    copy->serial = scheduler->events_made++;
    g_sequence_insert_sorted(scheduler->events, copy, by_time, NULL);
}

static GQueue *queue_of(Scheduler *scheduler, const DemoJob *job)
{
    DemoHardware hardware = job->habit->application->hardware;
    return demo_is_interactive(job->habit->application->queue) ? &scheduler->interactive[hardware]
                                                               : &scheduler->batch[hardware];
}

static void on_eligible(Scheduler *scheduler, const Event *event)
{
    DemoJob *job = event->job;
    if (!demo_has_backlog(job))
        return;
    job->backlog.eligible = scheduler->clock;
    g_queue_push_nth(queue_of(scheduler, job), job, job->jumps_queue ? 0 : -1);
}

static void release_dependent(Scheduler *scheduler, const DemoJob *job)
{
    if (job->next && !job->running && !demo_has_backlog(job))
        expect(scheduler, (Event){.time = MAX(scheduler->clock, job->next->submit),
                                  .happen = on_eligible,
                                  .job = job->next});
}

static void on_patience_lost(Scheduler *scheduler, const Event *event)
{
    DemoJob *job = event->job;
    if (!demo_has_backlog(job))
        return;
    job->backlog.cancelled = scheduler->clock;
    g_queue_remove(queue_of(scheduler, job), job);
    release_dependent(scheduler, job);
}

static void on_end(Scheduler *scheduler, const Event *event)
{
    DemoJob *job = event->job;
    const DemoRun *run = &g_array_index(job->runs, DemoRun, event->run);
    if (demo_is_throttled(job) && demo_has_backlog(job))
        job->backlog.eligible = scheduler->clock;
    job->running--;
    demo_ledger_charge(scheduler->ledger, job, run->node, -1);

    if (run->fate.state == DEMO_REQUEUED) {
        job->backlog = (DemoBacklog){.first_task = run->task, .submit = scheduler->clock};
        expect(scheduler,
               (Event){.time = scheduler->clock + REQUEUE_DELAY, .happen = on_eligible, .job = job});
    }
    release_dependent(scheduler, job);
}

static void start_task(Scheduler *scheduler, DemoJob *job, const DemoNode *node)
{
    int task = job->backlog.first_task++;
    DemoRun run = {
        task, node, job->backlog.submit, job->backlog.eligible, scheduler->clock, job->fates[task]};
    if (job->requeued_after && job->runs->len == 0) {
        run.fate.state = DEMO_REQUEUED;
        run.fate.seconds = job->requeued_after;
    }
    expect(
        scheduler,
        (Event){.time = run.start + run.fate.seconds, .happen = on_end, .job = job, .run = job->runs->len});
    g_array_append_val(job->runs, run);
    job->running++;
    demo_ledger_charge(scheduler->ledger, job, node, 1);
}

static gboolean is_in_the_arrays_way(const Scheduler *scheduler, const DemoJob *job, int node)
{
    gint64 ahead = scheduler->now - DEMO_ARRAYS_SUBMITTED_AGO - scheduler->clock;
    return node == ARRAYS_NODE && !job->jumps_queue && ahead >= 0 &&
           job->fates[job->backlog.first_task].seconds >= ahead;
}

/* With a day to spare before it, since the inventory gives the repair in whole days. */
static gboolean meets_the_repair(const Scheduler *scheduler, const DemoJob *job, int node)
{
    gint64 start = scheduler->now - DEMO_REPAIR_AGO;
    return node == DEMO_REPAIRED_NODE && scheduler->clock < start + (gint64)DEMO_REPAIR_DAYS * DEMO_DAY &&
           scheduler->clock + job->fates[job->backlog.first_task].seconds > start - DEMO_DAY;
}

static gboolean has_room(const Scheduler *scheduler, const DemoJob *job, int node, int reserved)
{
    return demo_may_use(job, &demo_nodes[node], scheduler->now - scheduler->clock) && !job->insists &&
           !is_in_the_arrays_way(scheduler, job, node) && !meets_the_repair(scheduler, job, node) &&
           (node != reserved || job->habit->time_limit <= BACKFILL_LIMIT || job->jumps_queue) &&
           demo_fits(job, &demo_nodes[node], scheduler->ledger->nodes[node]);
}

static int find_room(const Scheduler *scheduler, const DemoJob *job, int reserved)
{
    if (job->favourite && has_room(scheduler, job, (int)(job->favourite - demo_nodes), reserved))
        return (int)(job->favourite - demo_nodes);
    for (int i = 0; i < DEMO_NODE_COUNT; i++)
        if (has_room(scheduler, job, i, reserved))
            return i;
    return NO_NODE;
}

static int emptiest_node(const Scheduler *scheduler, const DemoJob *job)
{
    const DemoResources *used = scheduler->ledger->nodes;
    int best = NO_NODE;
    for (int i = 0; i < DEMO_NODE_COUNT; i++)
        if (demo_may_use(job, &demo_nodes[i], scheduler->now - scheduler->clock) &&
            (best == NO_NODE || used[i].cpus < used[best].cpus))
            best = i;
    return best;
}

/* First come, first served; the first job that does not fit reserves a node, so that small ones cannot starve
 * it. */
static void serve(Scheduler *scheduler, GQueue *queue)
{
    int reserved = NO_NODE;
    GList *link = queue->head;
    while (link) {
        DemoJob *job = link->data;
        GList *next = link->next;
        gboolean is_free = !demo_obstacle(scheduler->ledger, job, scheduler->clock, scheduler->now);
        int node = is_free ? find_room(scheduler, job, reserved) : NO_NODE;
        if (node != NO_NODE) {
            start_task(scheduler, job, &demo_nodes[node]);
            if (job->jumps_queue && demo_has_backlog(job))
                continue;
            g_queue_delete_link(queue, link);
            /* An array goes to the back after each task, which stands in for fair share. */
            if (demo_has_backlog(job)) {
                g_queue_push_tail(queue, job);
                next = next ? next : queue->tail;
            }
        } else if (reserved == NO_NODE && is_free) {
            reserved = emptiest_node(scheduler, job);
        }
        link = next;
    }
}

static void run_until(Scheduler *scheduler, gint64 time)
{
    while (!g_sequence_is_empty(scheduler->events)) {
        GSequenceIter *first = g_sequence_get_begin_iter(scheduler->events);
        Event event = *(const Event *)g_sequence_get(first);
        if (event.time > time)
            return;
        g_sequence_remove(first);
        scheduler->clock = event.time;
        event.happen(scheduler, &event);

        DemoHardware hardware = event.job->habit->application->hardware;
        serve(scheduler, &scheduler->interactive[hardware]);
        serve(scheduler, &scheduler->batch[hardware]);
    }
}

static void submit(Scheduler *scheduler, DemoJob *job)
{
    if (!job->dependent)
        expect(scheduler, (Event){.time = job->submit, .happen = on_eligible, .job = job});
    if (job->patience)
        expect(scheduler,
               (Event){.time = job->submit + job->patience, .happen = on_patience_lost, .job = job});
    job->backlog.submit = job->submit;
}

static void mark_running(DemoJob *job, gint64 now)
{
    for (guint i = 0; i < job->runs->len; i++) {
        DemoRun *run = &g_array_index(job->runs, DemoRun, i);
        if (run->start + run->fate.seconds > now) {
            run->fate.state = DEMO_RUNNING;
            run->fate.seconds = (int)(now - run->start);
        }
    }
}

void demo_schedule(GPtrArray *jobs, gint64 now, DemoLedger *ledger)
{
    Scheduler scheduler = {.now = now, .events = g_sequence_new(g_free), .ledger = ledger};
    for (guint i = 0; i < jobs->len; i++) {
        DemoJob *job = g_ptr_array_index(jobs, i);
        run_until(&scheduler, job->submit - 1);
        submit(&scheduler, job);
    }
    run_until(&scheduler, now);

    for (guint i = 0; i < jobs->len; i++)
        mark_running(g_ptr_array_index(jobs, i), now);
    for (int hardware = 0; hardware < DEMO_HARDWARE_COUNT; hardware++) {
        g_queue_clear(&scheduler.interactive[hardware]);
        g_queue_clear(&scheduler.batch[hardware]);
    }
    g_sequence_free(scheduler.events);
}
