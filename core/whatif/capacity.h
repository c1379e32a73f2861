/*
 * What each pool had through a period. The period is cut wherever the pool's stored nodes change, and each
 * piece has their units or, if the record shows more in use at once, that peak.
 */
#pragma once

#include "core/whatif/demand.h"
#include "core/whatif/replay.h"

typedef struct {
    GArray *steps; /* of CapacityStep. The first is the period's opening, and the last its close */
    gint64 peak;   /* the most in use at once in the period */
    bool from_nodes, from_peak;
} Capacity;

/* A Capacity for each pool. A type of GPU that nodes had but no job used becomes a pool of `demand` too. */
GArray *capacity_load(const Extent *extent, Demand *demand, GError **error);

/* The units of such steps, averaged over the time from the first to the last. */
double capacity_mean(const GArray *steps);
