#include "core/wait/playback.h"

#include "core/base/order.h"

static int compare_events(const void *a, const void *b)
{
    const Event *first = a, *second = b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind < second->kind ? -1 : 1;
    if (first->arrival != second->arrival)
        return first->arrival < second->arrival ? -1 : 1;
    return COMPARE(first->job, second->job);
}

static void add(GArray *events, Event event, gint64 until)
{
    if (event.time < until || (event.time == until && event.kind == EVENT_ARRIVAL))
        g_array_append_val(events, event);
}

GArray *playback_events(const WaitHistory *history, gint64 until)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(Event));
    until = wait_in_range(until);
    for (guint i = 0; i < history->job_count; i++) {
        const WaitJob *job = &history->jobs[i];
        bool starts = job->start > 0;
        gint64 arrival = job->eligible > 0 ? job->eligible : job->start;
        if (arrival <= 0)
            continue;
        /* Slurm's records can have these out of order, as when a clock was set back. */
        gint64 start = MAX(job->start, arrival), end = MAX(job->end, start);
        add(events, (Event){arrival, EVENT_ARRIVAL, arrival, i}, until);
        if (starts)
            add(events, (Event){start, EVENT_START, arrival, i}, until);
        if (job->end > 0)
            add(events,
                (Event){end,
                        !starts       ? EVENT_CANCEL
                        : end > start ? EVENT_END
                                      : EVENT_INSTANT_END,
                        arrival, i},
                until);
    }
    g_array_sort(events, compare_events);
    return events;
}

Playback playback_new(const WaitHistory *history, gint64 until)
{
    return (Playback){history, queue_state_new(history->nodes, history->node_count),
                      playback_events(history, until), 0, g_new0(Queued *, history->job_count)};
}

void playback_clear(Playback *playback)
{
    queue_state_free(playback->state);
    g_array_unref(playback->events);
    g_free(playback->queued);
}

const Event *playback_peek(Playback *playback)
{
    if (playback->next == playback->events->len)
        return NULL;
    const Event *event = &g_array_index(playback->events, Event, playback->next);
    playback->state->now = event->time;
    return event;
}

void playback_step(Playback *playback)
{
    const Event *event = &g_array_index(playback->events, Event, playback->next++);
    const WaitJob *record = &playback->history->jobs[event->job];
    Queued **job = &playback->queued[event->job];
    if (event->kind == EVENT_ARRIVAL) {
        Ask ask = ask_of(&record->request);
        *job = queue_state_enqueue(playback->state, &ask);
    } else if (event->kind == EVENT_START) {
        queue_state_start(playback->state, *job, record);
    } else {
        queue_state_leave(playback->state, g_steal_pointer(job));
    }
}
