/* The figures of the alerts, for Prometheus. docs/reference/storage.md lists them. */
#pragma once

#include "core/alerts/watch.h"

/* In the text format 0.0.4, for admins only. The caller frees it. */
GString *metrics_write(const GroupsContext *context, const Selection *selection, GError **error);
