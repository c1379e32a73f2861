/* Amounts that come free in the future, gathered in slots that widen with distance. It needs no sorting. */
#pragma once

#include "core/wait/ask.h"

/* Four slots to each doubling, up to 2^24 s, which is past the longest time limit. */
enum { HORIZON_SLOTS = 4 * 24 };

typedef struct {
    gint64 amount[HORIZON_SLOTS];
    gint64 seconds[HORIZON_SLOTS]; /* until the last of the slot's amount is free */
} Horizon;

static inline void horizon_add(Horizon *horizon, gint64 seconds, gint64 amount)
{
    seconds = MAX(seconds, 0);
    int doublings = (int)g_bit_storage((gulong)seconds | 4) - 3;
    gint64 slot = MIN(4 * (gint64)doublings + (seconds >> doublings), HORIZON_SLOTS - 1);
    horizon->amount[slot] += amount;
    horizon->seconds[slot] = MAX(horizon->seconds[slot], seconds);
}
