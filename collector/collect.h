/* One collection: the present state, the jobs since the last one, and whatever history is still missing. */
#pragma once

#include "collector/watch.h"
#include "core/base/settings.h"

typedef struct {
    const Settings *settings;
    gint64 since; /* an epoch, or 0 */
} Request;

/* Takes a Request, and suits supervise(). */
void collect(Watch *watch, const void *request);
