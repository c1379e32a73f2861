/* Slurm's lists of resources, read into objects of counts. Each list may be NULL. */
#pragma once

#include "core/base/json.h"

/* Far above any real count, and low enough that no sum or product of them overflows. */
enum { MOST_GPUS = 1000000 };

/* From `cpu=4,mem=8G,gres/gpu=1`, with memory in MiB. False if an item had to be left out. */
bool resource_list_read(const char *list, json_t *resources);

/*
 * Counts of GPUs by type, from a node's `gpu:a100:4(S:0-1),shard:8` or a job's `gres:gpu:2`, `gres/gpu:2`
 * or `gres/gpu=2`. Types of which there are none are left out. False once a count passes MOST_GPUS.
 */
bool resource_list_read_gpus(const char *list, json_t *gpus);
