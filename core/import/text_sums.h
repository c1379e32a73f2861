/* The runs summed by month and by one of their texts, and the changes to that which are not written yet. */
#pragma once

#include "core/import/day_sums.h"
#include "core/import/number_list.h"
#include "core/store/copy.h"

/* A row, or a change to one. */
typedef struct {
    Day month;
    gint32 cluster;
    const char *text;
    NumberList *users;
    gint64 amounts[];
} TextRow;

/* The columns that each such table begins with. */
#define TEXT_KEY_COLUMNS "day, cluster_id, text"
enum { TEXT_MONTH, TEXT_CLUSTER, TEXT_WORDS, TEXT_FIRST_SUM };

/* What one table sums. A function that returns false has met a sum too large to store. */
typedef struct {
    const char *table, *columns;
    int amounts;
    const char *(*text_of)(const Run *run);
    void (*count_run)(TextRow *row, const Run *run, int sign); /* once for each month; may be NULL */
    bool (*add_day)(TextRow *row, Day day, const gint64 *amounts, int sign);
    bool (*add_stored)(TextRow *row, const Rows *stored, int index);
    bool (*write)(const TextRow *row, Copy *copy, GByteArray *scratch); /* the columns after the key */
} TextTable;

static inline bool text_row_add(TextRow *row, int which, gint64 amount)
{
    return !__builtin_add_overflow(row->amounts[which], amount, &row->amounts[which]);
}

typedef struct TextSums TextSums;

TextSums *text_sums_new(const TextTable *table);
void text_sums_free(TextSums *sums);

/* The days that follow are those of `run`, which is added if `sign` is 1 and taken away if -1. */
void text_sums_begin_run(TextSums *sums, const Run *run, int sign);

/* Takes what day_sums_of() gives of that run. */
void text_sums_add_day(TextSums *sums, Day day, const gint64 *amounts);

bool text_sums_are_full(const TextSums *sums);

/* Adds the changes to the stored rows, and leaves one row for each key. */
bool text_sums_write(TextSums *sums, Db *db, GError **error);
