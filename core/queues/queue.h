/* The jobs that run or wait now, with why they wait. */
#pragma once

#include "core/queues/context.h"
#include "core/usage/selection.h"

/* More than anybody reads, and a default that still holds a busy user's jobs. */
enum { QUEUE_ROW_LIMIT = 10000, QUEUE_USUAL_ROWS = 200 };

/* The parts whose age is that of the queue. NULL-terminated. */
extern const char *const QUEUE_PARTS[];

/* An object of "rows" and "total". `id` may be NULL; that of an array covers its tasks. */
json_t *queue_read(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                   GError **error);

/* Footnotes on the limits and the causes of such rows. */
void queue_note_causes(const json_t *rows, const char *language, Table *table);

/* What queue_read() gives, with its "freshness" and "gpu_labels". */
json_t *queue_describe(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                       GError **error);

/* The same as a table. */
bool queue_tabulate(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                    Table *table, GError **error);
