/* Keeps every table of sums in step with the runs, inside the writer's transaction. */
#pragma once

#include "core/base/zone.h"
#include "core/import/run.h"
#include "core/store/labels.h"

typedef struct Rollup Rollup;

/* The arguments must outlive it. */
Rollup *rollup_new(Db *db, Labels *labels, Zone *zone);
void rollup_free(Rollup *rollup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rollup, rollup_free)

/* Adds a run if `sign` is 1, and takes it away if -1. It may write, so no COPY may be under way. */
bool rollup_add(Rollup *rollup, const Run *run, int sign, GError **error);

/* Writes what is left, and leaves one row for each key. */
bool rollup_finish(Rollup *rollup, GError **error);

/* Fails with ERROR_UNAVAILABLE if the stored days were cut in another zone. */
bool rollup_check_zone(Db *db, const char *timezone, GError **error);
