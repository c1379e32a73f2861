/* What each member of a group ran and holds. */
#pragma once

#include "core/groups/context.h"

/* Who is or was in the selection's group or below it: objects with user, role, group and last_day, by user.
 */
json_t *members_roll(const Selection *selection, GError **error);

/*
 * A row for each of the selection's users who is a member, ran jobs in its period, or holds files at its end;
 * the most CPU hours first. Shares are of `total`, the group's figures.
 */
json_t *members_list(const GroupsContext *context, const Selection *people, const json_t *roll,
                     const json_t *total, GError **error);
