/* Each file system against its capacity: its peak, its growth and its future. */
#pragma once

#include "core/storage/holdings.h"

/* A list of rows. A period with no start is the year up to its end, or up to the last snapshot. */
json_t *filesystems_list(const Holdings *holdings, const Selection *selection, bool with_history,
                         GError **error);

/* Rankings are for admins only. */
bool filesystems_tabulate(const Holdings *holdings, const Selection *selection, bool with_history,
                          bool with_rankings, Table *table, GError **error);
