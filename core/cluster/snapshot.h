/*
 * A cluster at one moment: what the collector and the readers of saved output both yield.
 * Each part is a table of sql/migrations/0002_cluster.sql, which says what its columns mean.
 */
#pragma once

#include "core/store/db.h"

typedef enum {
    PART_CONFIG,
    PART_PARTITIONS,
    PART_NODES,
    PART_QOS,
    PART_ASSOCIATIONS,
    PART_COORDINATORS,
    PART_NODE_STATES,
    PART_QUEUE,
    PART_PRIORITIES,
    PART_FAIR_SHARES,
    PART_RESERVATIONS,      /* slurmctld's: all that are not over */
    PART_PAST_RESERVATIONS, /* slurmdbd's: any */
    PART_NODE_EVENTS,       /* any */
    PARTS,
} Part;

/*
 * A part is an array of objects whose keys are columns, other than cluster_id, valid_from and valid_to.
 * An absent key is NULL. A part that is NULL was not read, and what is stored of it stays.
 */
typedef struct {
    char *cluster;
    gint64 taken_at;
    json_t *parts[PARTS];
} Snapshot;

/* How the rows of a part compare with those that were stored. A changed row counts as both. */
typedef struct {
    gint64 added, removed;
    bool outdated; /* a later reading is stored, so this one was left out */
} PartChange;

Snapshot *snapshot_new(const char *cluster, gint64 taken_at);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/* Such as "partitions" or "node_events". */
const char *snapshot_part_name(Part part);

/* The part's rows, which belong to the snapshot. From now on it counts as read, even if it stays empty. */
json_t *snapshot_rows(Snapshot *snapshot, Part part);

/* An epoch as the value of a column; null if it is not positive. */
json_t *snapshot_instant(gint64 epoch);

/* The items of a comma-separated list as the value of a column; null if there are none. */
json_t *snapshot_list(const char *list);

/* Sets one limit in an object of limits. */
void snapshot_set_limit(json_t *limits, const char *scope, const char *resource, gint64 value);

/* Stores every part in one transaction. `changes` has PARTS places, or is NULL. */
bool snapshot_store(Db *db, const Snapshot *snapshot, PartChange *changes, GError **error);
