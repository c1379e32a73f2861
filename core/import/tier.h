/* One table of sums, and the changes to it that are not written yet. */
#pragma once

#include "core/import/day_sums.h"
#include "core/import/number_list.h"
#include "core/store/db.h"

// clang-format off
enum { CELL_DAY, CELL_CLUSTER, CELL_USER, CELL_ACCOUNT, CELL_UNIX_GROUP, CELL_PARTITION, CELL_QOS, CELL_GPU_TYPE, CELL_KEYS };
// clang-format on

typedef struct {
    gint32 key[CELL_KEYS];
    gint64 sums[SUMS];
    NumberList *waits; /* or NULL */
} Cell;

typedef struct Tier Tier;

extern const char *const TIER_TABLES[SPANS];

Tier *tier_new(const char *table);
void tier_free(Tier *tier);

/* Adds `amounts`, times `sign`, to the change that has `key`. */
Cell *tier_add(Tier *tier, const gint32 *key, const gint64 *amounts, int sign);

/* Appends items of a NumberList to a cell that tier_add() gave. */
void tier_add_waits(Tier *tier, Cell *cell, const gint32 *items, guint count);

bool tier_is_full(const Tier *tier);

/* Hands over the changes, in order of day: all, or at least the older half. None of them comes to nothing. */
GPtrArray *tier_take(Tier *tier, bool all);

/* Adds what tier_take() gave to the stored rows. Each cell then has its row's new sums. */
bool tier_write(Tier *tier, Db *db, GPtrArray *cells, GError **error);
