/* Faults in the site's files on partitions: above all, prose that has drifted from Slurm. */
#pragma once

#include "core/queues/context.h"

/* Sets "problems", which stays empty for all but admins. Text gets a footnote for each. */
bool problems_tabulate(const QueuesContext *context, Table *table, GError **error);
