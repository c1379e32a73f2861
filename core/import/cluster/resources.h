/* Slurm's lists of resources, as the objects that a snapshot holds. Each result is a new object. */
#pragma once

#include "core/import/cluster/record.h"

/* A record's value, as in resource_list.h. One that is no such list is the record's fault. */
json_t *resources_read(Record *record, const char *names);
json_t *resources_read_gpus(Record *record, const char *names);

/* Counts of GPUs by type, from what resources_read() gave. */
json_t *resources_gpus(json_t *resources);

/* Adds `times` such counts to `resources`. */
void resources_add_gpus(json_t *resources, json_t *gpus, gint64 times);
