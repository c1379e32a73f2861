#include "core/usage/keys.h"

#include "core/base/text.h"

const char *const KEY_NAMES[KEYS + 1] = {
    [KEY_CLUSTER] = "cluster",     [KEY_USER] = "user",
    [KEY_GROUP] = "group",         [KEY_ACCOUNT] = "account",
    [KEY_PARTITION] = "partition", [KEY_QOS] = "qos",
    [KEY_GPU_TYPE] = "gpu_type",   [KEY_DAY] = "day",
    [KEY_WEEK] = "week",           [KEY_MONTH] = "month",
    [KEY_YEAR] = "year",
};

static const struct {
    const char *sql, *pattern;
} MEANINGS[KEYS] = {
    [KEY_CLUSTER] = {.sql = "r.cluster_id"},
    [KEY_USER] = {.sql = "r.user_id"},
    [KEY_GROUP] = {.sql = "greatest({group}, 1)"}, /* none becomes LABEL_UNASSIGNED */
    [KEY_ACCOUNT] = {.sql = "r.account_id"},
    [KEY_PARTITION] = {.sql = "r.partition_id"},
    [KEY_QOS] = {.sql = "r.qos_id"},
    [KEY_GPU_TYPE] = {.sql = "r.gpu_type_id"},
    [KEY_DAY] = {"r.day", "YYYY-MM-DD"},
    [KEY_WEEK] = {"(r.day - (r.day - date '1900-01-01') % 7)", "IYYY-\"W\"IW"}, /* that was a Monday */
    [KEY_MONTH] = {"date_trunc('month', r.day::timestamp)", "YYYY-MM"},
    [KEY_YEAR] = {"date_trunc('year', r.day::timestamp)", "YYYY"},
};

const char *key_sql(Key key)
{
    return MEANINGS[key].sql;
}

const char *key_pattern(Key key)
{
    return MEANINGS[key].pattern;
}

bool key_list_parse(const char *what, const char *text, Key first, Key end, KeyList *keys, GError **error)
{
    const char *allowed[KEYS + 1] = {NULL};
    for (Key key = first; key < end; key++)
        allowed[key - first] = KEY_NAMES[key];
    g_auto(GStrv) names = text_split_list(text);
    keys->count = 0;
    for (char **name = names; *name; name++) {
        int index;
        if (!text_choose(what, *name, allowed, &index, error))
            return false;
        if (!key_list_has(keys, first + index))
            keys->items[keys->count++] = first + index;
    }
    return true;
}

bool key_list_has(const KeyList *keys, Key key)
{
    for (int i = 0; i < keys->count; i++)
        if (keys->items[i] == key)
            return true;
    return false;
}
