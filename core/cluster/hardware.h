/* What each partition's nodes have, and when maintenance closes them all. */
#pragma once

#include "core/store/db.h"

/*
 * A new object, by partition, of objects with:
 *     kinds      of node, the largest first: cpus, threads_per_core, memory_mib, gpus (by type), and the
 *                counts nodes and in_service
 *     gpus       the total by type
 *     closures   start and end, as epochs and in order, of each maintenance that takes all its nodes
 */
json_t *hardware_load(Db *db, gint64 cluster, GError **error);

/* NVIDIA names a slice by its share of the cores and its memory, as in 1g.5gb. */
bool hardware_is_slice(const char *gpu_type);

/* The rest take one partition's object, or NULL. */

/* The GPUs that a kind of node has of a type or, for NULL, of all. */
gint64 hardware_gpus(const json_t *kind, const char *type);

/* As the nodes have it, which is what sbatch takes; accounting has it in lower case. */
const char *hardware_spell_gpu_type(const json_t *hardware, const char *type);

bool hardware_all_have_gpus(const json_t *kinds);

/* The first moment from `start` on at which a job can run for `limit_s` without meeting a closure. */
gint64 hardware_next_opening(const json_t *hardware, gint64 start, gint64 limit_s);
