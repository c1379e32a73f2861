/* The time whose jobs have been collected without a gap, and how far back it should reach. */
#pragma once

#include "core/store/db.h"

/* Epochs, or 0 for none. */
typedef struct {
    gint64 first, last;
    gint64 since;       /* the latest --since */
    gint64 oldest_sign; /* the oldest event or job's end that was seen */
} Span;

/* All of it is 0 before the cluster's first collection. */
bool span_read(Db *db, const char *cluster, Span *span, GError **error);

/* Widens the stored span by `more`, which must touch it. `since` is replaced unless it is 0. */
bool span_extend(Db *db, const char *cluster, const Span *more, GError **error);

/* Where the history is taken to begin. */
gint64 span_goal(const Span *span);

/* Sets `*mine` unless another collector is fetching the cluster's history. It holds until `db` closes. */
bool span_claim_history(Db *db, const char *cluster, bool *mine, GError **error);
