/* What advice needs to know of each cluster's partitions. All of it may be unknown. */
#pragma once

#include "core/advice/family.h"
#include "core/cluster/request.h"
#include "core/cluster/terms.h"

typedef struct {
    GPtrArray *setups;
    json_t *hardware; /* by cluster; see core/cluster/hardware.h */
    GError *failure;  /* the first of the lookups below, which then find nothing */
} Places;

bool places_load(Places *places, Db *db, GError **error);
void places_clear(Places *places);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Places, places_clear)

/* The kinds of node in a partition, or NULL. */
const json_t *places_kinds(const Places *places, const char *cluster, const char *partition);

/* The smallest of one of their members; 0 with no kinds. */
gint64 kinds_least(const json_t *kinds, const char *name);

/* Whether Slurm's partitions have been read on the family's cluster. */
bool places_know_slurm(const Places *places, const Family *family);

typedef bool (*PlaceTest)(const char *partition, const json_t *kinds, const void *data);

/* A partition that passes the test and takes the family's request: the default one, else Slurm's first. */
const char *places_find(Places *places, const Family *family, const JobRequest *request, PlaceTest test,
                        const void *data);

/* The longest that the family's latest run could have asked for; NO_LIMIT if that is not known. */
gint64 places_time_limit(Places *places, const Family *family);

/* The MaxMemPerCPU that held for that run, past which Slurm adds CPUs; 0 if there is none. */
gint64 places_memory_of_a_cpu(Places *places, const Family *family);
