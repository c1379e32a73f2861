/* The time of a whole cluster's jobs, from the sums by day and month. */
#pragma once

#include "core/store/db.h"
#include "core/utilisation/ledger.h"

/* A month that is one of the `stretches` has its time spread evenly. */
bool cluster_time_add(Ledger *ledger, Db *db, gint64 cluster, const GArray *stretches, GError **error);
