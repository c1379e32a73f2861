/* One value of a table, for a spreadsheet or for a terminal. Either way, users' text stays text. */
#pragma once

#include "core/base/json.h"

/* Unrounded; unknown is empty. Text that a spreadsheet would run as a formula gains an apostrophe. */
void cell_append_csv(GString *out, const json_t *value);

/* The text of a cell that was read back, less the apostrophe that cell_append_csv() gave it, if any. */
const char *cell_csv_text(const char *cell);

/* For reading; unknown is a dash. The end of the column's `name` tells the unit: `_s`, `_mib`, `bytes`,
 * or a fraction for `_efficiency`, `_utilisation`, `share`, `held` and `threshold`. */
void cell_append_text(GString *out, const char *name, const json_t *value);

/*
 * `pattern` with each `{name}` replaced by that member of `row`, as for reading. `{~name}` is a whole amount
 * in the row's "measure". The caller frees it.
 */
char *cell_fill(const char *pattern, const json_t *row);
