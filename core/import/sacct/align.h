/* Finds the columns whose values hold the delimiter. */
#pragma once

#include "core/import/sacct/layout.h"

typedef enum {
    ALIGN_FOUND,
    ALIGN_NONE,
    ALIGN_AMBIGUOUS, /* two ways fit, and they disagree on a column that the figures rest on */
} Alignment;

/*
 * `cells` are more than the layout's columns, and lie in order in one buffer, where the first byte of
 * each delimiter was overwritten with a NUL. If a way is found, joins them in place into one per column.
 */
Alignment align_cells(const Layout *layout, GPtrArray *cells, DateOrder date_order, GStringChunk *strings);
