/* One partition, live or retired. */
#pragma once

#include "core/queues/context.h"

/*
 * The rows are the limits that hold for the context's login; beside them is all else that its page shows.
 * Fails with ERROR_NOT_FOUND, or with ERROR_USAGE if several clusters have it and none was named.
 */
bool partition_detail_tabulate(const QueuesContext *context, const char *name, Table *table, GError **error);
