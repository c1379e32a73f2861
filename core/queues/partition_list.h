/* All the partitions. */
#pragma once

#include "core/queues/context.h"

/* The rows are the partitions; beside them is all else that the Queues page shows. */
bool partition_list_tabulate(const QueuesContext *context, Table *table, GError **error);

/* The limits for nobody in particular, as Markdown in the context's language. The caller frees it. */
GString *partition_list_markdown(const QueuesContext *context, GError **error);
