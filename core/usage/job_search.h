/*
 * Searches in a list of jobs. Each adds its test of a run to the slot `search`. Its test of whether a row of
 * listed_day may have such a run goes to `day_holds` or, being slow, to `day_has_name`.
 * The quick half of a name's test is also in `has_letters`.
 */
#pragma once

#include "core/store/query.h"

/* `states` is a list of Slurm's names or codes, or NULL. */
bool job_search_states(Query *query, const char *states, GError **error);
guint job_search_count_states(const char *states);

/* Any part of a name, in any letter case. */
void job_search_name(Query *query, const char *name);
