/* Turns a batch's records and stored runs into one entry for each run. */
#pragma once

#include "core/import/batch.h"

/*
 * Merges the entries of each run, gives steps to their runs, links the runs of each job, and derives
 * what follows. Returns the runs that are left, sorted by id and Submit; they belong to the batch.
 */
GPtrArray *reconcile(Batch *batch);
