/* When each claim of a demand started, in the record or in a replay, and the figures of that. */
#pragma once

#include "core/whatif/demand.h"

typedef struct {
    const Demand *demand;
    gint64 *starts;  /* by claim */
    bool new_limits; /* whether runs end at the proposed time limits */
} Outcome;

/* It begins as the record. `demand` must outlive it. */
Outcome outcome_of_record(const Demand *demand);
void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* `steps` are as those of a Capacity. */

/* Replaces the starts of one pool by those of a replay. */
void outcome_replay(Outcome *outcome, guint pool, const GArray *steps);

/* The schema ReplayFigures, of one pool. */
json_t *outcome_of_pool(const Outcome *outcome, guint pool, const GArray *steps);

/* The same of all pools, which have no common capacity. A run in several counts once, by its longest wait. */
json_t *outcome_of_all(const Outcome *outcome);
