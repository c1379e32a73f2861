/* Reads and writes the table of runs, inside the writer's transaction. */
#pragma once

#include "core/import/batch.h"
#include "core/import/listed_days.h"

/* Fills `batch->stored` with the runs that could merge or link with its entries, each once. */
bool run_store_fetch_related(Db *db, Batch *batch, GError **error);

/* `runs` holds StoredRun pointers. This and the next two note the days that they change. */
bool run_store_delete(Db *db, const GPtrArray *runs, ListedDays *days, GError **error);

/* `runs` holds Run pointers. */
bool run_store_insert(Db *db, const GPtrArray *runs, ListedDays *days, GError **error);

/*
 * Lists the runs of each job and array in the sorted `entries` together, which may move stored runs. Raises
 * `longest_stay_s` to the longest time from a run's place in the list to its end.
 */
bool run_store_gather(Db *db, const GPtrArray *entries, ListedDays *days, gint64 *longest_stay_s,
                      GError **error);

/* A scan of every run. Each step replaces `batch->stored`, which is left empty at the end. */
bool run_store_scan_begin(Db *db, GError **error);
bool run_store_scan_next(Db *db, Batch *batch, GError **error);
