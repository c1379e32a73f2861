/* The changes that an admin proposes, read from their text and checked against the cluster's names. */
#pragma once

#include "core/whatif/extent.h"

/* Far above any cluster, and far below what a sum of them could overflow. */
enum { PROPOSAL_MOST_UNITS = 1000000000 };

/*
 * Reads `short-*=1-0,long-*=3-0`, or NULL, into an object of seconds by partition. An item with no pattern is
 * for all, a later item overrides an earlier one, and a partition that is left unlimited is left out.
 */
json_t *proposal_read_limits(const Extent *extent, const char *text, GError **error);

/* Fills the slot `{limits}` with a table of `partition_id` and `new_limit_s`. */
void proposal_define_limits(Query *query, const json_t *limits);

/* Reads `a100=6,1g.5gb=14`, or NULL, into an object of counts by type. */
json_t *proposal_read_gpus(const char *text, GError **error);

/* Whether each type of `gpus` is one of the NULL-terminated `known`. */
bool proposal_check_gpus(json_t *gpus, const char *const *known, GError **error);
