/* On which nodes the jobs ran. */
#pragma once

#include "core/utilisation/fleet.h"

/*
 * Splits each run over its nodes in proportion to their CPUs, and to their GPUs. It reads nothing unless the
 * cluster has sets or reservations. Call it when the nodes are settled.
 */
bool placement_add_runs(Fleet *fleet, Db *db, gint64 cluster, GError **error);
