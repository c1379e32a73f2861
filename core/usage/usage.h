/* The figures of a selection, by any keys. */
#pragma once

#include "core/base/table.h"
#include "core/usage/figures.h"
#include "core/usage/selection.h"

/* An answer is held in memory, at about a kilobyte a row. */
enum { USAGE_ROW_LIMIT = 200000 };

typedef struct {
    KeyList by;
    const Figure *sort; /* else the rows are in the order of their keys */
    bool descending;
    bool only_used;             /* leaves out the rows where `sort` is zero or unknown */
    bool skips_users;           /* is quicker, but leaves the figure `users` at 0 */
    const char *const *figures; /* if set, only these, which is quicker */
    gint64 limit;               /* 0 for all */
    const GArray *kept;         /* if set, the last key's other ids become LABEL_OTHERS */
} UsageQuestion;

/* Row 0 is the total. Each row has its keys, the figures, the ids of its keys, and two more columns. */
Rows *usage_rows(const Selection *selection, const UsageQuestion *question, GError **error);

/* The rows by one key, as a list of objects with those figures or, for NULL, all. */
json_t *usage_list(const Selection *selection, Key key, const char *const *figures, GError **error);

/*
 * The rows by several `sets` of the question's keys, in one pass. The sets end with an empty one. It is a new
 * object of lists, by their keys in the question's order, such as "partition,gpu_type"; "" has the total, and
 * an empty list is absent. The question's limit holds for each list.
 */
json_t *usage_lists(const Selection *selection, const UsageQuestion *question, const KeyList *sets,
                    GError **error);

/* Takes over a total and its rows, or NULL, and gives them back unless they pass USAGE_ROW_LIMIT. */
Rows *usage_within_limit(Rows *taken, GError **error);

/* The figures of row 0, without the keys. */
json_t *usage_total(const Rows *rows, const KeyList *by);

/* Writes the rows and the total. With no keys, the total is also the only row. */
bool usage_tabulate(const Selection *selection, const UsageQuestion *question, Table *table, GError **error);
