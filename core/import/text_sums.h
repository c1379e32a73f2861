/* The runs summed by month and by one of their texts, and the changes to that which are not written yet. */
#pragma once

#include "core/import/day_sums.h"
#include "core/store/db.h"

typedef enum { BY_NAME, BY_NODE_LIST, SUMMED_TEXTS } SummedText;

typedef struct TextSums TextSums;

TextSums *text_sums_new(SummedText text);
void text_sums_free(TextSums *sums);

/* The days that follow are those of `run`, which is added if `sign` is 1 and taken away if -1. */
void text_sums_begin_run(TextSums *sums, const Run *run, int sign);

/* Takes what day_sums_of() gives of that run. */
void text_sums_add_day(TextSums *sums, Day day, const gint64 *amounts);

bool text_sums_are_full(const TextSums *sums);

/* Adds the changes to the stored rows, and leaves one row for each key. */
bool text_sums_write(TextSums *sums, Db *db, GError **error);
