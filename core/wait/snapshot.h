/* The queue at one moment, frozen, and the estimates made from it. */
#pragma once

#include "core/wait/model.h"

enum {
    /* A snapshot needs every job that was queued or running in so long before its moment. */
    WAIT_SNAPSHOT_HISTORY_S = TRACK_MEMORY_S,
    /* After this many missed readings of a minute, the queue in a snapshot is no longer the live one. */
    WAIT_SNAPSHOT_FRESH_S = 15 * MINUTE_S,
};

/* It never changes, so threads may share one. */
typedef struct WaitSnapshot WaitSnapshot;

/*
 * The queue as a job that arrives at `now` finds it. Starts and ends count if they are before `now`, so pass
 * the second after a reading. `live` says that the history has all that is pending and running, each job
 * once.
 */
GBytes *wait_snapshot_freeze(const WaitHistory *history, gint64 now, bool live);

/* Works out all that requests have in common. Fails with ERROR_INPUT on damaged bytes or another version. */
WaitSnapshot *wait_snapshot_load(GBytes *bytes, GError **error);
void wait_snapshot_free(WaitSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WaitSnapshot, wait_snapshot_free)

gint64 wait_snapshot_time(const WaitSnapshot *snapshot);
bool wait_snapshot_is_live(const WaitSnapshot *snapshot);

/*
 * The wait of a request made at `now`. It is from recent waits if `model` is NULL or untrained, or the
 * snapshot is stale or not live; on a live queue the room on the nodes still counts. Whether the partition
 * allows the request is for the caller to say.
 */
WaitEstimate wait_estimate(const WaitModel *model, const WaitSnapshot *snapshot, const WaitRequest *request,
                           gint64 now);

/*
 * What remains from `now` for a job that is pending since `eligible`, on the same basis. It need not be in
 * the snapshot. Of an array it is the wait of the next task.
 */
WaitEstimate wait_estimate_pending(const WaitModel *model, const WaitSnapshot *snapshot,
                                   const WaitRequest *request, gint64 eligible, gint64 now);
