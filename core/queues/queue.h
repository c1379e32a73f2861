/* The jobs that run or wait now, with why they wait. */
#pragma once

#include "core/queues/context.h"
#include "core/usage/selection.h"

/* More than anybody reads, and a default that still holds a busy user's jobs. */
enum { QUEUE_ROW_LIMIT = 10000, QUEUE_USUAL_ROWS = 200 };

/* `id` may be NULL; that of an array covers its tasks. */
bool queue_tabulate(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                    Table *table, GError **error);
