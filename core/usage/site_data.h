/* What the database holds, as far as that names nobody. */
#pragma once

#include "core/people/scope.h"

/* An object: the first and last day, when it was updated, and the clusters and partitions. */
json_t *site_data_describe(Db *db, GError **error);

bool site_data_has_jobs(Db *db, const Scope *scope, bool *has_jobs, GError **error);
