/* Which of the jobs that started in a period would have passed new time limits. It is a count, not a model.
 */
#pragma once

#include "core/whatif/extent.h"

/* `limits` are those of proposal_read_limits(). */

/* The schema TimeLimitEffect, with the first `users` of those affected. */
json_t *time_limit_effect(const Extent *extent, json_t *limits, gint64 users, GError **error);

typedef enum { RAN_LONGER, ONLY_ASKED_LONGER } Excess;

/* Adds a row for each such job. Fails past JOB_LIST_LIMIT. */
bool time_limit_list_jobs(const Extent *extent, const json_t *limits, Excess excess, Table *table,
                          GError **error);
