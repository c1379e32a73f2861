/* For admins: what other time limits, or more or fewer CPUs and GPUs, would have done to a period. */
#pragma once

#include "core/whatif/time_limit.h"

/* Each change is NULL or 0 if it is not asked about. */
typedef struct {
    const char *time_limits; /* such as short-*=1-0,long-*=3-0 */
    const char *gpus;        /* such as a100=6,1g.5gb=14 */
    gint64 cpus;             /* up to PROPOSAL_MOST_UNITS */
    gint64 users;            /* how many of the most affected to name */
    bool always_replays;     /* else time limits alone are only counted */
} WhatIfQuestion;

/* Of `selection`, these use the period and the cluster. They fail with ERROR_FORBIDDEN but for an admin. */

/* The schema WhatIf, less its rows. The caller owns it. */
json_t *whatif_answer(const Selection *selection, const WhatIfQuestion *question, GError **error);

/* Adds the jobs that pass the time limits to `table`. Returns an answer with no time_limit and no replay. */
json_t *whatif_list_jobs(const Selection *selection, const WhatIfQuestion *question, Excess excess,
                         Table *table, GError **error);
