/* Who stands out on a file system. */
#pragma once

#include "core/storage/holdings.h"

/* The selection's users whose files are small for their file system, those with the most files first. */
json_t *rankings_small_files(const Holdings *holdings, const Selection *selection, GError **error);

/* Sets the members groups, growers and small_files, and tells text of their first rows. */
bool rankings_tabulate(const Holdings *holdings, const Selection *selection, Table *table, GError **error);
