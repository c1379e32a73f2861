/* A row such as 12_[4-9] stands only for those of its tasks that have no run of their own. */
#pragma once

#include "core/import/batch.h"

/*
 * Narrows the tasks of each of `remainders`, and counts them. They are entries of `batch`, sorted by id
 * and Submit. The runs of their arrays' tasks must be stored already.
 */
bool remainders_settle(Db *db, Batch *batch, const GPtrArray *remainders, GError **error);
