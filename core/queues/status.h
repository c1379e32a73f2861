/* How fresh and how complete the data is. */
#pragma once

#include "core/queues/context.h"

/* The rows are the sources. `problems` are as problems.h's others. It is for admins only. */
bool status_tabulate(const QueuesContext *context, const json_t *problems, Table *table, GError **error);
