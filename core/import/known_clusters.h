/* Which cluster a file belongs to that names none. */
#pragma once

#include "core/store/db.h"

#define DEFAULT_CLUSTER "default"

/* Whether `asked`, the value of --cluster or NULL, can be a cluster's name. */
bool known_clusters_check_option(const char *asked, GError **error);

Rows *known_clusters_load(Db *db, GError **error);

/* `asked`, else the only one of `known`, else the default. With several known, `file` is refused. */
const char *known_clusters_choose(const Rows *known, const char *asked, const char *file, GError **error);

/* Whether all earlier files went to the default cluster, and `cluster` is another. */
bool known_clusters_only_default(const Rows *known, const char *cluster);
