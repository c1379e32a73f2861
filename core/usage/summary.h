/* All that a page of usage shows, in one answer: totals, the period before, a chart's rows, rankings. */
#pragma once

#include "core/usage/usage.h"

typedef struct {
    Key step;
    KeyList stack;        /* none, or one */
    const Figure *figure; /* chooses the chart's series, and orders the rankings */
    KeyList rank;
    gint64 limit; /* of each ranking */
} SummaryQuestion;

/* The table's rows are the chart's; the rest are members beside them. */
bool summary_tabulate(const Selection *selection, const SummaryQuestion *question, Table *table,
                      GError **error);
