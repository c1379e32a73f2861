#include "core/usage/waits.h"

#include <string.h>

#include "core/import/number_list.h"
#include "core/usage/cover.h"

/* A wait is found by the high half of its bits and then by the low half, so nothing is sorted or kept. */
enum { HALF_BITS = 16, BINS = 1 << HALF_BITS };

/* The bin of the wait that has `*rank` before it, which becomes its rank within that bin. */
static int find_bin(const guint32 *counts, gint64 *rank)
{
    int bin = 0;
    while (*rank >= counts[bin])
        *rank -= counts[bin++];
    return bin;
}

typedef struct {
    const Rows *rows;
    guint32 *by_high, *by_low;
    int high; /* that `by_low` is of */
    gint64 count;
} Tally;

/* Counts all waits by their high half, and those of the bin `high` by their low half. */
static void count_waits(Tally *tally, int high)
{
    memset(tally->by_high, 0, BINS * sizeof *tally->by_high);
    memset(tally->by_low, 0, BINS * sizeof *tally->by_low);
    tally->high = high;
    for (int row = 0; row < rows_count(tally->rows); row++) {
        const guint8 *end, *at = rows_data(tally->rows, row, 0, &end);
        for (gint32 wait_s; number_list_next(&at, end, &wait_s);) {
            tally->by_high[wait_s >> HALF_BITS]++;
            tally->by_low[wait_s % BINS] += wait_s >> HALF_BITS == high;
        }
    }
}

static double wait_at(Tally *tally, gint64 rank)
{
    int high = find_bin(tally->by_high, &rank);
    if (high != tally->high)
        count_waits(tally, high);
    return (double)high * BINS + find_bin(tally->by_low, &rank);
}

static json_t *percentile(Tally *tally, double share)
{
    if (tally->count == 0)
        return json_null();
    double place = share * (double)(tally->count - 1);
    gint64 rank = (gint64)place;
    double below = wait_at(tally, rank), above = wait_at(tally, MIN(rank + 1, tally->count - 1));
    return json_real(below + (place - (double)rank) * (above - below));
}

json_t *waits_spread(const Selection *selection, GError **error)
{
    g_autoptr(Query) query = query_new("usage_waits");
    /* A year lists no waits. */
    cover_selection(selection, query, &(KeyList){1, {KEY_MONTH}});
    g_autoptr(Rows) rows = query_binary_rows(query, selection->db, error);
    if (!rows)
        return NULL;
    Tally tally = {rows, g_new(guint32, BINS), .by_low = g_new(guint32, BINS)};
    /* Most percentiles are in the first bin, of 18 hours, and then one pass is enough. */
    count_waits(&tally, 0);
    for (int bin = 0; bin < BINS; bin++)
        tally.count += tally.by_high[bin];
    json_t *median = percentile(&tally, 0.5);
    json_t *spread = json_pack("{s:o, s:o}", "median_s", median, "p90_s", percentile(&tally, 0.9));
    g_free(tally.by_high);
    g_free(tally.by_low);
    return spread;
}
