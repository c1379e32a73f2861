/*
 * The sums by day and by a run's list of nodes. A row for each would be a sixth as many as the runs, so a row
 * holds a month. Each of its days with any time is three varints, in the order of NodeDay.
 */
#pragma once

#include "core/import/text_sums.h"

typedef struct {
    int index; /* 0 for the month's first day */
    gint64 cpu_ms, gpu_ms;
} NodeDay;

/* Reads the next packed day before `end`, if there is one. */
bool node_day_next(const guint8 **at, const guint8 *end, NodeDay *day);

extern const TextTable NODE_SUMS;
