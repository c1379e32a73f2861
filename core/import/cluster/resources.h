/* Slurm's lists of resources, as the objects that a snapshot holds. Each result is a new object. */
#pragma once

#include "core/import/cluster/record.h"

/* From `cpu=4,mem=8G,gres/gpu=1`, with memory in MiB. Empty if the record has no such list. */
json_t *resources_read(Record *record, const char *names);

/*
 * Counts of GPUs by type, from a node's `gpu:a100:4(S:0-1),shard:8` or a job's `gres:gpu:2`, `gres/gpu:2`
 * or `gres/gpu=2`. Types of which there are none are left out.
 */
json_t *resources_read_gpus(Record *record, const char *names);

/* The same, from what resources_read() gave. */
json_t *resources_gpus(json_t *resources);

/* Adds `times` such counts to `resources`. */
void resources_add_gpus(json_t *resources, json_t *gpus, gint64 times);
