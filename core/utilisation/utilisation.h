/* How much of what was in service was used: (jobs + idle reserved time) / (capacity - maintenance). */
#pragma once

#include "core/usage/selection.h"

/*
 * A list with an object for each cluster that had nodes in service in the selection's period, followed by one
 * for each of its named sets. Of the selection, only the period and the cluster apply. Each object has:
 *     cluster, set                set is null for the whole cluster
 *     access, owner, description  access is "open" or "dedicated"
 *     nodes, cpus, gpus           these and the three above are as of its last day
 *     first_day, last_day         in service, within the period and up to today
 *     counted_from, counted_to    the days among those for which the cluster's jobs are known; null if none
 *     cpu_capacity_hours, cpu_maintenance_hours, cpu_job_hours, cpu_reserved_hours, cpu_utilisation
 *                                 of the counted days, and the same five with gpu_; null where unknown
 *     unplaced_cpu_hours          of a cluster with sets: jobs on nodes that are unnamed or unknown
 *     steps                       the ten figures for each `step`, under its key as `quipu usage` spells it
 *
 * Faults of inventory.csv are appended to `problems`, which may be NULL. It needs an open transaction.
 */
json_t *utilisation_list(const Settings *settings, const Selection *selection, Key step, json_t *problems,
                         GError **error);

/* Finds those faults alone. */
bool utilisation_check_file(Db *db, const Settings *settings, json_t *problems, GError **error);
