/* What usage can be grouped by. */
#pragma once

#include "core/base/error.h"

typedef enum {
    KEY_CLUSTER,
    KEY_USER,
    KEY_GROUP,
    KEY_ACCOUNT,
    KEY_PARTITION,
    KEY_QOS,
    KEY_GPU_TYPE,
    NAME_KEYS, /* those above are names, which can also be filtered by; those below are steps of time */
    KEY_DAY = NAME_KEYS,
    KEY_WEEK,
    KEY_MONTH,
    KEY_YEAR,
    KEYS,
} Key;

typedef struct {
    int count;
    Key items[KEYS];
} KeyList;

/* By Key, and then NULL. */
extern const char *const KEY_NAMES[KEYS + 1];

/* The key's value for the row `r`, in SQL: a label's id, or a day. */
const char *key_sql(Key key);

/* How to_char() spells a step of time. */
const char *key_pattern(Key key);

/* Reads a comma-separated list, or NULL, of keys from `first` up to `end`. `what` names it in a message. */
bool key_list_parse(const char *what, const char *text, Key first, Key end, KeyList *keys, GError **error);

bool key_list_has(const KeyList *keys, Key key);
