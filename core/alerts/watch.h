/* Everything that can run out, in one shape: file systems, quotas and budgets, by threshold. */
#pragma once

#include "core/groups/context.h"

/* A month is time enough to tidy up or to ask for more. */
enum { WATCH_USUAL_DAYS = 30, WATCH_DAY_LIMIT = 3652 };

/*
 * A list of rows like those of the alerts, due or not: what is passed, then the soonest. Of users, it has
 * only those who could reach their limit by `until`. They stand as at the end of the selection's period, or
 * as today.
 */
json_t *watch_list(const GroupsContext *context, const Selection *selection, Day until, GError **error);

/* Whether a row's threshold is passed, or will be by that day: by its date or, `at_worst`, by its earliest.
 */
bool watch_is_due(const json_t *row, Day until, bool at_worst);
