/* The queue at one moment, with what it remembers. It is only ever told of the present. */
#pragma once

#include "core/wait/machine.h"

/* Enough that a burst of small jobs seldom hides the last large one, and quick to look through. */
enum { STATE_STARTS = 256 };

typedef struct {
    Key partition, gpu_type; /* the type that it got */
    gint64 cpus, gpus, limit, start, wait;
} Started;

/* Whether the request would have fitted in that job's place. */
static inline bool started_is_wider(const Started *started, const Ask *ask)
{
    return started->cpus >= ask->cpus && started->gpus >= ask->gpus &&
           (!ask->gpu_type || ask->gpu_type == started->gpu_type);
}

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

/* These happen at `state->now`, which the caller moves forward. The state owns the job until it leaves. */
Queued *queue_state_enqueue(QueueState *state, const Ask *ask);
void queue_state_start(QueueState *state, Queued *job, const WaitJob *record);
void queue_state_leave(QueueState *state, Queued *job);

/* How long such a job will run, going by its user's last ones. */
gint64 queue_state_guess_run(const QueueState *state, const Ask *ask);

/* It reads into a new state with no nodes. */
void queue_state_wire(QueueState *state, Wire *wire);
