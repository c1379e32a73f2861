#include "core/import/rollup.h"

#include <string.h>

#include "core/import/name_sums.h"
#include "core/import/node_sums.h"
#include "core/import/tier.h"
#include "core/store/query.h"

static const TextTable *const TEXT_TABLES[] = {&NAME_SUMS, &NODE_SUMS};
#define SUMMED_TEXTS G_N_ELEMENTS(TEXT_TABLES)

struct Rollup {
    Db *db;
    Labels *labels;
    Zone *zone;
    Tier *tiers[SPANS], *partitions;
    TextSums *texts[SUMMED_TEXTS];
    GHashTable *last_days; /* a set of LastDay */
    gint32 key[CELL_KEYS]; /* of the run being added */
    int sign;
};

typedef struct {
    gint64 place; /* a cluster, then a partition, in 32 bits each */
    gint64 day;
} LastDay;

Rollup *rollup_new(Db *db, Labels *labels, Zone *zone)
{
    Rollup *rollup = g_new(Rollup, 1);
    *rollup = (Rollup){db, labels, zone, .partitions = tier_new("partition_day"),
                       .last_days = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    for (CalendarSpan span = 0; span < SPANS; span++)
        rollup->tiers[span] = tier_new(TIER_TABLES[span]);
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        rollup->texts[text] = text_sums_new(TEXT_TABLES[text]);
    return rollup;
}

void rollup_free(Rollup *rollup)
{
    for (CalendarSpan span = 0; span < SPANS; span++)
        tier_free(rollup->tiers[span]);
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        text_sums_free(rollup->texts[text]);
    tier_free(rollup->partitions);
    g_hash_table_unref(rollup->last_days);
    g_free(rollup);
}

static void add_to_day(void *data, Day day, const char *gpu_type, const gint64 *amounts)
{
    Rollup *rollup = data;
    rollup->key[CELL_DAY] = day;
    rollup->key[CELL_GPU_TYPE] = label_id(labels_intern(rollup->labels, gpu_type));
    Cell *cell = tier_add(rollup->tiers[SPAN_DAY], rollup->key, amounts, rollup->sign);
    gint32 wait_s = (gint32)amounts[SUM_WAIT_S];
    if (amounts[SUM_WAITS])
        tier_add_waits(rollup->tiers[SPAN_DAY], cell, &(gint32){rollup->sign > 0 ? wait_s : ~wait_s}, 1);
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        text_sums_add_day(rollup->texts[text], day, amounts);
}

/* A pending job's partition may be a list of several, so only those that ran something count. */
static void see_partition(Rollup *rollup, const Cell *cell)
{
    if (memcmp(cell->sums, (gint64[SUMS]){0}, sizeof cell->sums) == 0)
        return;
    bool ran = cell->sums[SUM_WAITS] > 0 || cell->sums[SUM_WALL_MS] > 0;
    gint64 place = (gint64)cell->key[CELL_CLUSTER] << 32 | (ran ? cell->key[CELL_PARTITION] : 0);
    LastDay *last = g_hash_table_lookup(rollup->last_days, &place);
    if (!last) {
        last = g_new(LastDay, 1);
        *last = (LastDay){place, cell->key[CELL_DAY]};
        g_hash_table_add(rollup->last_days, last);
    }
    last->day = MAX(last->day, cell->key[CELL_DAY]);
}

static void pass_on(const Cell *change, Tier *tier, bool with_waits)
{
    Cell *cell = tier_add(tier, change->key, change->sums, 1);
    if (change->waits && with_waits)
        tier_add_waits(tier, cell, (const gint32 *)(void *)change->waits->data, change->waits->len);
}

static bool write_partition_days(Rollup *rollup, const GPtrArray *days, GError **error)
{
    for (guint i = 0; i < days->len; i++) {
        Cell change = *(const Cell *)days->pdata[i];
        change.key[CELL_USER] = change.key[CELL_ACCOUNT] = change.key[CELL_UNIX_GROUP] =
            change.key[CELL_QOS] = 0;
        pass_on(&change, rollup->partitions, true);
    }
    g_autoptr(GPtrArray) cells = tier_take(rollup->partitions, true);
    return tier_write(rollup->partitions, rollup->db, cells, error);
}

/* What is written of one tier passes on to the next. */
static bool write_tier(Rollup *rollup, CalendarSpan span, bool all, GError **error)
{
    Tier *next = span + 1 < SPANS ? rollup->tiers[span + 1] : NULL;
    g_autoptr(GPtrArray) cells = tier_take(rollup->tiers[span], all);
    for (guint i = 0; next && i < cells->len; i++) {
        Cell change = *(const Cell *)cells->pdata[i];
        change.key[CELL_DAY] = day_first_of(change.key[CELL_DAY], span + 1);
        pass_on(&change, next, span == SPAN_DAY);
    }
    if (span == SPAN_DAY && !write_partition_days(rollup, cells, error))
        return false;
    if (!tier_write(rollup->tiers[span], rollup->db, cells, error))
        return false;
    for (guint i = 0; span == SPAN_DAY && i < cells->len; i++)
        see_partition(rollup, cells->pdata[i]);
    return !(next && tier_is_full(next)) || write_tier(rollup, span + 1, false, error);
}

bool rollup_add(Rollup *rollup, const Run *run, int sign, GError **error)
{
    const gint32 key[CELL_KEYS] = {0,
                                   label_id(run->cluster),
                                   label_id(run->user),
                                   label_id(run->account),
                                   label_id(run->unix_group),
                                   label_id(run->partition),
                                   label_id(run->qos)};
    memcpy(rollup->key, key, sizeof key);
    rollup->sign = sign;
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        text_sums_begin_run(rollup->texts[text], run, sign);
    day_sums_of(run, rollup->zone, add_to_day, rollup);
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        if (text_sums_are_full(rollup->texts[text]) &&
            !text_sums_write(rollup->texts[text], rollup->db, error))
            return false;
    return !tier_is_full(rollup->tiers[SPAN_DAY]) || write_tier(rollup, SPAN_DAY, false, error);
}

static bool write_partitions(Rollup *rollup, GError **error)
{
    static const char *const slots[] = {"cluster_id", "partition_id", "day"};
    g_autoptr(Query) query = query_new("rollup_partitions");
    g_autoptr(GList) seen = g_hash_table_get_keys(rollup->last_days);
    for (size_t slot = 0; slot < G_N_ELEMENTS(slots); slot++) {
        g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(gint64));
        for (const GList *item = seen; item; item = item->next) {
            const LastDay *last = item->data;
            gint64 values[] = {last->place >> 32, last->place & G_MAXINT32, last->day};
            g_array_append_val(list, values[slot]);
        }
        query_ints(query, slots[slot], list);
    }
    return !seen || query_run(query, rollup->db, error);
}

bool rollup_finish(Rollup *rollup, GError **error)
{
    for (CalendarSpan span = 0; span < SPANS; span++)
        if (!write_tier(rollup, span, true, error))
            return false;
    for (size_t text = 0; text < SUMMED_TEXTS; text++)
        if (!text_sums_write(rollup->texts[text], rollup->db, error))
            return false;
    return write_partitions(rollup, error);
}

bool rollup_check_zone(Db *db, const char *timezone, GError **error)
{
    g_autoptr(Query) query = query_new("run_state_zone");
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (!rows)
        return false;
    const char *stored = rows_count(rows) ? rows_text(rows, 0, 0) : timezone;
    return g_strcmp0(stored, timezone) == 0 ||
           fail(
               error, ERROR_UNAVAILABLE,
               "the stored days were cut in the time zone %s, but the site's is now %s; run quipu db rebuild",
               stored, timezone);
}
