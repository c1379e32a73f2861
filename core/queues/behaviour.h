/* What Slurm does to a partition's jobs that a table of limits does not show. */
#pragma once

#include "core/cluster/limits.h"

/* A list of names, such as memory_adds_cpus. `row` is the partition_row(), and `hardware` its kinds of node.
 */
json_t *behaviour_surprises(const Terms *terms, const json_t *limits, const json_t *row,
                            const json_t *hardware);

/* An object that says how and by what a job on these terms can be preempted, or null. NULL on a failure. */
json_t *behaviour_preemption(const Terms *terms, GError **error);
