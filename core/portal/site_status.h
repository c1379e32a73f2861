/* The Status page: how fresh the data is, and what is wrong in the site's files. */
#pragma once

#include "core/queues/context.h"

/* Fails with ERROR_FORBIDDEN for all but admins. */
bool site_status_tabulate(const QueuesContext *context, Table *table, GError **error);
