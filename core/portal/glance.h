/* What the widget on OnDemand's front page shows. */
#pragma once

#include "core/queues/context.h"

/* The Glance of handlers/schemas. It is always the caller's own, even for an admin. */
json_t *glance_describe(const QueuesContext *context, GError **error);
