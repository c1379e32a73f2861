/* What the runs of a period asked of each pool: of the CPUs if they had no GPU, else of their type of GPU. */
#pragma once

#include "core/whatif/extent.h"

/* It holds a replay's memory to some 300 MB. */
enum { DEMAND_MOST_RUNS = 3000000 };

/* The first pool. Those after it are types of GPU. */
enum { POOL_OF_CPUS };

enum { NOT_QUEUED = -1 };

/* A run's claim on one pool. */
typedef struct {
    gint64 arrival;
    gint32 wait_s; /* as recorded. NOT_QUEUED if it ran as the period began, or continues a resized run */
    gint32 run_s, need;
    gint32 limit_s;     /* its own, or 0 if that is unknown */
    gint32 new_limit_s; /* the proposed one where that is shorter, else 0 */
    guint pool : 31;
    guint same_run : 1; /* as the claim before it: the run had GPUs of several types */
} Claim;

typedef struct {
    GArray *claims;   /* in order of arrival */
    GPtrArray *pools; /* their names */
    gint64 running_at_start, waiting_at_start, unknown_limit;
    gint64 never_started, unknown_size; /* these have no claim */
} Demand;

/* `limits` are those of proposal_read_limits(). Fails with ERROR_LIMIT past DEMAND_MOST_RUNS. */
Demand *demand_load(const Extent *extent, const json_t *limits, GError **error);
void demand_free(Demand *demand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Demand, demand_free)

/* The pool of a type of GPU, which is added if it is new. */
guint demand_pool_of(Demand *demand, const char *gpu_type);

static inline const Claim *demand_claim(const Demand *demand, guint index)
{
    return &g_array_index(demand->claims, Claim, index);
}

static inline gint64 claim_recorded_start(const Claim *claim)
{
    return claim->arrival + MAX(claim->wait_s, 0);
}
