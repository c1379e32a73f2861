/* What `quipu import cluster` prints of the summary that import_cluster() gives. */
#pragma once

#include "core/base/json.h"

#include <stdbool.h>

/* Tells on stderr of rows that were rejected and readings that were outdated. True if there are rejects. */
bool import_cluster_warn(json_t *summary);

/* Appends the summary for people. */
void import_cluster_describe(GString *out, json_t *summary);
