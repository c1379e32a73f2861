/* Merges a batch with what is stored, and writes only what that changes. */
#pragma once

#include "core/import/batch.h"
#include "core/import/listed_days.h"
#include "core/import/loader.h"
#include "core/import/rollup.h"

typedef struct {
    Db *db;
    Rollup *rollup;
    ListedDays *listed_days;
    LoadCounts counts;     /* of every batch so far */
    gint64 longest_stay_s; /* the same */
} BatchWriter;

/* The batch is of no more use until it is cleared. */
bool batch_write(BatchWriter *writer, Batch *batch, GError **error);
