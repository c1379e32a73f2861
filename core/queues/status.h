/* How fresh and how complete the data is. */
#pragma once

#include "core/queues/context.h"

/* The rows are the sources. Fails with ERROR_FORBIDDEN for all but admins. */
bool status_tabulate(const QueuesContext *context, Table *table, GError **error);
