/* inventory.csv: the site's nodes with their dates, its names for sets of them, and past maintenance. */
#pragma once

#include "core/base/zone.h"
#include "core/parse/site_sheet.h"
#include "core/utilisation/node_pattern.h"
#include "core/utilisation/span.h"

typedef enum { ENTRY_NODES, ENTRY_MAINTENANCE, ENTRY_RESERVATION } EntryKind;

/* What a row says of its set or, with none, of its cluster. */
typedef enum { TRAIT_ACCESS, TRAIT_OWNER, TRAIT_DESCRIPTION, TRAITS } Trait;

typedef struct {
    const SheetRow *row;
    EntryKind kind;
    const char *cluster; /* as the database spells it */
    const char *set;     /* may be NULL, as may the next and the traits */
    NodePattern *nodes;
    gint64 count;      /* of nodes that have only a wildcard for a name; else 0 */
    gint64 cpus, gpus; /* of each node. With no CPUs, the row only names or describes */
    Span span;
    const char *traits[TRAITS];
} Entry;

typedef struct {
    Sheet *sheet;    /* NULL if the site has none */
    GArray *entries; /* the rows that can be used */
    json_t *problems;
} InventoryFile;

/* `clusters` are the NULL-terminated names that the database knows, and must outlive the result. */
InventoryFile *inventory_file_read(const Settings *settings, Zone *zone, const char *const *clusters,
                                   json_t *problems);
void inventory_file_free(InventoryFile *file);

/* Reports a fault that shows only beside other rows, or beside Slurm's nodes. */
void inventory_file_reject(const InventoryFile *file, const Entry *entry, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
