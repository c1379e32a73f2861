/* The bytes and files of a selection, by any keys. */
#pragma once

#include "core/storage/holdings.h"

typedef struct {
    bool by_filesystem;
    KeyList by; /* user, group, and steps of time */
} StorageKeys;

/* Reads a comma-separated list. With none, the rows are by file system. */
bool storage_keys_parse(const char *text, StorageKeys *keys, GError **error);

/* A list of rows, in the order of their keys. `total` gets a new object, unless it is NULL. */
json_t *storage_rows(const Holdings *holdings, const Selection *selection, const StorageKeys *keys,
                     json_t **total, GError **error);

bool storage_tabulate(const Holdings *holdings, const Selection *selection, const StorageKeys *keys,
                      Table *table, GError **error);

/*
 * For each file system and measure, what each user or each group holds, and their growth in about the last
 * 30 days. The largest growth comes first.
 */
json_t *storage_growth(const Holdings *holdings, const Selection *selection, View view, GError **error);
