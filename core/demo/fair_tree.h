/* Slurm's Fair Tree, on what the invented people have used. */
#pragma once

#include "core/demo/job.h"

enum { DEMO_HALF_LIFE = 14 * DEMO_DAY };

/* An account, or a person in one. */
typedef struct {
    const DemoGroup *group;
    const DemoPerson *person; /* NULL for the account itself */
    int depth;                /* 1 under root */
    double share, usage;      /* as fractions of its parent's */
    double factor;            /* of a person */
} DemoShare;

/* The DemoShares at `now`, each account before all that is under it. The caller owns the array. */
GArray *demo_fair_tree(const GPtrArray *people, const GPtrArray *jobs, gint64 now);
