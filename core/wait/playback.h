/*
 * A history played into a queue state in order of time. This is the only code that reads a job's start and
 * end before they happen. Within a second, arrivals come first: a job sees those that arrived before it, and
 * only the starts and ends of earlier seconds.
 */
#pragma once

#include "core/wait/state.h"

typedef enum { EVENT_ARRIVAL, EVENT_END, EVENT_START, EVENT_INSTANT_END, EVENT_CANCEL } EventKind;

typedef struct {
    gint64 time;
    EventKind kind;
    gint64 arrival; /* of its job, which orders the events of one kind in one second */
    guint job;      /* its index in the history */
} Event;

/* In order: the arrivals up to `until`, and the other events before it. */
GArray *playback_events(const WaitHistory *history, gint64 until);

typedef struct {
    const WaitHistory *history;
    QueueState *state;
    GArray *events;
    guint next;
    Queued **queued; /* by job */
} Playback;

/* Plays those events. `history` must outlive it. */
Playback playback_new(const WaitHistory *history, gint64 until);
void playback_clear(Playback *playback);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playback, playback_clear)

/* The next event, with the state moved to its time but not yet told of it. NULL at the end. */
const Event *playback_peek(Playback *playback);

/* Tells the state of that event. */
void playback_step(Playback *playback);
