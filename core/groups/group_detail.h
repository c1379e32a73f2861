/* The groups, and all that one group's page shows besides its charts of hours. */
#pragma once

#include "core/groups/context.h"

/* Those that the caller is in or leads; all for an admin. */
void groups_tabulate(const GroupsContext *context, Table *table);

/* The rows are the members of the selection's group or, for one who does not lead it, the caller alone. */
bool group_detail_tabulate(const GroupsContext *context, const Selection *selection, Table *table,
                           GError **error);
