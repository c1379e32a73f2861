/* A partition as a row: its limits on some terms, and how busy it is. */
#pragma once

#include "core/cluster/limits.h"
#include "core/queues/context.h"

/* Those after "cluster", for table_add_columns(). */
extern const char *const PARTITION_COLUMNS[];

/* The parts whose age is that of the rows. NULL-terminated. */
extern const char *const PARTITION_PARTS[];

/* An object, by partition, of what is free, queued and waited for in a cluster. */
json_t *partition_figures(const Setup *setup, GError **error);

/* `limits` are those of `terms`, and `figures` is partition_figures(). */
json_t *partition_row(const Terms *terms, const json_t *limits, const json_t *figures);

/* Whether the caller is told of it: Slurm keeps a hidden partition from all but admins. */
bool partition_is_shown(const Scope *scope, const json_t *partition);

/* Appends the cluster's retired partitions to `list`. */
bool partitions_append_retired(const Setup *setup, const Scope *scope, json_t *list, GError **error);
