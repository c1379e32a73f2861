/* The limits that hold on some terms, by the order in Slurm's "Resource Limits" guide. */
#pragma once

#include "core/cluster/terms.h"

/*
 * A new array of objects with scope, resource, value, source and source_name, the per-job ones first.
 * A scope and a resource come once, except that each account above the user has its own group limits.
 */
json_t *limits_of(const Terms *terms);

/* The first value for a scope and a resource, or NO_LIMIT. */
gint64 limits_value(const json_t *limits, const char *scope, const char *resource);

/* The most that one job can have of a resource, by its own limit and by every total that it counts in. */
gint64 limits_most_at_once(const json_t *limits, const char *resource);
