/* A row's group, in SQL, by whichever meaning the site has chosen. */
#pragma once

#include "core/base/settings.h"
#include "core/store/query.h"

/* The tables whose rows have a group. A query calls either one `r`. */
typedef enum { OF_DAYS, OF_RUNS } Grain;

/* Fills the slot `{group}` with the id of the group of `r`, which is 0 if it has none, and `{by_account}`
 * and `{by_unix}` with whether that is what groups are. */
void groups_define(Query *query, GroupSource source, Grain grain);

/* Fills the slots `{belonging}` and `{spells}` with the tables of those names, and `{last_job_group}` with
 * what stands in for a user, the row `owner`, who has no spells. They need groups_define(). */
void groups_define_spells(Query *query);

/* The ids (gint64) of the group `name` and of all groups below it. The caller frees the array. */
GArray *groups_below(Db *db, GroupSource source, const char *name, GError **error);
