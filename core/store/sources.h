/* How each way in for data last fared, for the Status page. */
#pragma once

#include "core/store/db.h"

#define SOURCE_COLLECTOR "collector"
#define SOURCE_IMPORT_JOBS "import_jobs"
#define SOURCE_IMPORT_CLUSTER "import_cluster"
#define SOURCE_IMPORT_PEOPLE "import_people"
#define SOURCE_IMPORT_STORAGE "import_storage"

/*
 * Notes a success or, with `failure`, what went wrong. `cluster` is NULL where none applies or it is not
 * known. Call it outside a transaction. If the note cannot be stored, the data's age tells the same story.
 */
void source_record(Db *db, const char *source, const char *cluster, const GError *failure);
