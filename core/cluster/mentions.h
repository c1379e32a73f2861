/* Where a text names partitions. docs/reference/queues.md gives the rules. */
#pragma once

#include <glib.h>

typedef void (*MentionSink)(void *data, const char *name, int line);

/* Calls `sink` once for each name that `text` seems to give a partition, and that is not among the `live`. */
void mentions_find_unknown(const char *text, GHashTable *live, GHashTable *retired, MentionSink sink,
                           void *data);
