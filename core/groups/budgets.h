/* The budgets that the caller may see, from the site's file and from Slurm, against what has been used. */
#pragma once

#include "core/groups/context.h"

/*
 * A list of rows, by group: the selection's group and its sub-groups, or with none, the caller's. They stand
 * as at the end of its period, or as today. Admins find the file's faults in the holdings' problems.
 */
json_t *budgets_list(const GroupsContext *context, const Selection *selection, GError **error);

bool budgets_tabulate(const GroupsContext *context, const Selection *selection, Table *table, GError **error);

/* Whether a row's period has begun, and is not over. */
bool budgets_in_force(const json_t *row);
