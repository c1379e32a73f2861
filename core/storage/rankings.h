/* Who stands out on a file system. */
#pragma once

#include "core/storage/holdings.h"

/*
 * The selection's users whose files are small for their file system, those with the most files first.
 * `filesystems` is a list from filesystems_list().
 */
json_t *rankings_small_files(const Holdings *holdings, const Selection *selection, const json_t *filesystems,
                             GError **error);

/* Sets the members groups, growers and small_files, and tells text of their first rows. */
bool rankings_tabulate(const Holdings *holdings, const Selection *selection, const json_t *filesystems,
                       Table *table, GError **error);
