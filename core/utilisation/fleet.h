/* One cluster's nodes and its named sets of them, from Slurm's history and the site's file. */
#pragma once

#include "core/store/db.h"
#include "core/utilisation/inventory_file.h"
#include "core/utilisation/node.h"

typedef struct {
    const char *name; /* NULL for the whole cluster */
    Ledger *ledger;
    GPtrArray *entries; /* the file's rows that describe it */
} NodeSet;

typedef struct {
    const Days *days;
    GPtrArray *sets; /* the whole cluster, and then those of the file in its order */
    GPtrArray *nodes, *blocks;
    GHashTable *by_name, *by_host; /* the latter by names less their domains */
} Fleet;

/* `days` must outlive it. */
Fleet *fleet_new(const Days *days);
void fleet_free(Fleet *fleet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fleet, fleet_free)

static inline NodeSet *fleet_set(const Fleet *fleet, guint index)
{
    return fleet->sets->pdata[index];
}

/* The set of that name in any letter case, or the whole cluster for NULL. It is made if `makes`. */
NodeSet *fleet_set_named(Fleet *fleet, const char *name, bool makes);

/* The node of exactly that name in lower case, which is made if it is new. */
Node *fleet_define(Fleet *fleet, const char *name);

/* The same for the block of that pattern, which must outlive the fleet. */
Node *fleet_define_block(Fleet *fleet, const NodePattern *pattern);

/* Call it when all are defined, and before the rest. */
void fleet_link_blocks(Fleet *fleet);

/* A node by its name in lower case, with or without a domain. NULL if not even a block takes it. */
Node *fleet_find(Fleet *fleet, const char *name);

/* The nodes that a pattern takes or, for NULL, all. `unknown` is set to a name that none has, or NULL. */
GPtrArray *fleet_select(Fleet *fleet, const NodePattern *pattern, const char **unknown);

/* When a node enters or leaves service or changes its size, inside `within`: a merged list of the seconds
 * just before. */
GArray *fleet_size_changes(const Fleet *fleet, Span within);
