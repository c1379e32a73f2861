/* What users and groups hold against their limits, and when they will reach them. */
#pragma once

#include "core/storage/holdings.h"

/* Each row's forecast reads a year of its past. */
enum { QUOTA_USUAL_ROWS = 100, QUOTA_ROW_LIMIT = 100000 };

typedef struct {
    gint64 limit;
    bool only_groups;  /* no user's */
    bool only_limited; /* else a group with no limit has a row of what it holds */
    bool with_history;
    Day until; /* unless 0, it leaves out users who cannot reach their limit by then */
} QuotaQuestion;

/*
 * A list of rows, the fullest first. A selection of the caller's own has their groups' too, and a group's has
 * its members' if the caller leads it. `count` gets their number before the limit, unless it is NULL.
 */
json_t *quotas_list(const Holdings *holdings, const Selection *selection, const QuotaQuestion *question,
                    gint64 *count, GError **error);

/* The Timeline of each quota that the selection's user, or its very group, has. */
GPtrArray *quotas_timelines(const Holdings *holdings, const Selection *selection, GError **error);

bool quotas_tabulate(const Holdings *holdings, const Selection *selection, const QuotaQuestion *question,
                     Table *table, GError **error);

/* A row's soft limit, else its hard one, else 0. */
double quota_capacity(const json_t *row);

/* The fullest of the caller's own and their groups', or JSON's null. */
json_t *quotas_fullest(Db *db, const Settings *settings, const Scope *scope, GError **error);
