/* The table of partitions for a site's own manual. */
#pragma once

#include "core/base/json.h"

/* Markdown from partition_row()s: a table or, for several clusters, a heading and a table each. */
GString *manual_write(const json_t *rows, const json_t *gpu_labels, const char *language);
