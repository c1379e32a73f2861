/* The queue at one moment, with what it remembers. It is only ever told of the present. */
#pragma once

#include "core/wait/machine.h"

/* Enough that a burst of small jobs seldom hides the last large one, and quick to look through. */
enum { STATE_STARTS = 256 };

typedef struct {
    Key partition;
    gint64 cpus, limit, start, wait;
} Started;

typedef struct {
    gint64 now, arrivals;
    GHashTable *tracks;
    GHashTable *waiting_shapes; /* the BY_SHAPE tracks that have pending jobs */
    Machine *machine;
    const Track *cluster;
    Started starts[STATE_STARTS]; /* a ring, whose next place is start_count % STATE_STARTS */
    gint64 start_count;
} QueueState;

QueueState *queue_state_new(const WaitNode *nodes, guint node_count);
void queue_state_free(QueueState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueueState, queue_state_free)

/* These happen at `state->now`, which the caller moves forward. The state owns the job until it leaves. */
Queued *queue_state_enqueue(QueueState *state, const Ask *ask);
void queue_state_start(QueueState *state, Queued *job, const WaitJob *record);
void queue_state_leave(QueueState *state, Queued *job);

/* How long such a job will run, going by its user's last ones. */
gint64 queue_state_guess_run(const QueueState *state, const Ask *ask);

/* It reads into a new state with no nodes. */
void queue_state_wire(QueueState *state, Wire *wire);
