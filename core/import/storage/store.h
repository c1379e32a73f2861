/* Writes the readings of any number of files in one transaction. */
#pragma once

#include "core/import/storage/report.h"

typedef struct ReadingStore ReadingStore;

/* It becomes the writer only with the first report, so that a slow tool in a pipe holds up no other. */
ReadingStore *reading_store_new(Db *db, bool replace);

/* Rolls back what was not committed. */
void reading_store_free(ReadingStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReadingStore, reading_store_free)

/* `report` must be settled. It is warned of what became of readings that were there before. */
bool reading_store_add(ReadingStore *store, Report *report, GError **error);

/* Sums the days that changed, and commits. It returns the rows that import_storage() does. */
json_t *reading_store_commit(ReadingStore *store, GError **error);
