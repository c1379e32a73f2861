/* The values that guides cite, as template.h takes them. docs/reference/guides.md lists them. */
#pragma once

#include "core/base/words.h"
#include "core/queues/context.h"

/*
 * A new object, in the context's language and on its login's terms. A fact that is absent is null.
 * `setups` are all the clusters, and `setup` the one to quote, or NULL.
 */
json_t *facts_of(const QueuesContext *context, const GPtrArray *setups, Setup *setup, Words *words,
                 GError **error);
