#include "core/import/tier.h"

#include <string.h>

#include "core/store/copy.h"
#include "core/store/query.h"
#include "core/store/wire.h"

/* About 8 MiB. A file in order of time is done with the older half of so many. */
enum { MOST_CELLS = 32768 };

/* 8 MiB, for a flood of jobs that few rows sum. */
enum { MOST_WAITS = 2 * 1024 * 1024 };

const char *const TIER_TABLES[SPANS] = {
    [SPAN_DAY] = "usage_day", [SPAN_MONTH] = "usage_month", [SPAN_YEAR] = "usage_year"};

static const char *const KEY_COLUMNS[CELL_KEYS] = {"day",           "cluster_id",   "user_id", "account_id",
                                                   "unix_group_id", "partition_id", "qos_id",  "gpu_type_id"};

static const struct {
    const char *name;
    bool null_for_zero;
} SUM_COLUMNS[SUMS] = {
    [SUM_WALL_MS] = {"wall_ms", false},
    [SUM_CPU_MS] = {"cpu_ms", false},
    [SUM_GPU_MS] = {"gpu_ms", false},
    [SUM_NODE_MS] = {"node_ms", false},
    [SUM_BILLING_MS] = {"billing_ms", false},
    [SUM_SHARD_MS] = {"shard_ms", true},
    [SUM_CPU_USED_MS] = {"cpu_used_ms", false},
    [SUM_CPU_MEASURED_MS] = {"cpu_measured_ms", false},
    [SUM_WAIT_S] = {"wait_s", true},
    [SUM_SUBMIT_WAIT_S] = {"submit_wait_s", true},
    [SUM_WAITS] = {"waits", false},
    [SUM_SUBMITTED] = {"jobs_submitted", false},
    [SUM_STARTED] = {"jobs_started", false},
    [SUM_NEVER_STARTED] = {"jobs_never_started", true},
    [SUM_COMPLETED] = {"jobs_completed", true},
    [SUM_FAILED] = {"jobs_failed", true},
    [SUM_CANCELLED] = {"jobs_cancelled", true},
    [SUM_TIMED_OUT] = {"jobs_timed_out", true},
    [SUM_OUT_OF_MEMORY] = {"jobs_out_of_memory", true},
    [SUM_OTHER] = {"jobs_other", true},
};

struct Tier {
    const char *table;
    GString *columns;
    GHashTable *cells; /* a set of Cell, by key */
    gint64 waits;      /* in all of them */
    bool knows_last_day;
    gint64 last_day; /* of the stored rows */
    bool overflowed;
};

static guint hash_key(const void *key)
{
    guint hash = 0;
    for (int i = 0; i < CELL_KEYS; i++)
        hash = (hash + (guint)((const gint32 *)key)[i]) * 2654435761U;
    return hash;
}

static gboolean same_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(gint32[CELL_KEYS])) == 0;
}

static void cell_free(void *cell)
{
    g_clear_pointer(&((Cell *)cell)->waits, g_array_unref);
    g_free(cell);
}

Tier *tier_new(const char *table)
{
    Tier *tier = g_new(Tier, 1);
    *tier = (Tier){table, g_string_new(NULL),
                   .cells = g_hash_table_new_full(hash_key, same_key, cell_free, NULL)};
    for (int i = 0; i < CELL_KEYS + SUMS; i++)
        g_string_append_printf(tier->columns, "%s, ",
                               i < CELL_KEYS ? KEY_COLUMNS[i] : SUM_COLUMNS[i - CELL_KEYS].name);
    g_string_append(tier->columns, "each_wait");
    return tier;
}

void tier_free(Tier *tier)
{
    g_string_free(tier->columns, TRUE);
    g_hash_table_unref(tier->cells);
    g_free(tier);
}

static void add_amounts(Tier *tier, Cell *cell, const gint64 *amounts, int sign)
{
    for (int i = 0; i < SUMS; i++)
        tier->overflowed |= __builtin_add_overflow(cell->sums[i], sign * amounts[i], &cell->sums[i]);
}

Cell *tier_add(Tier *tier, const gint32 *key, const gint64 *amounts, int sign)
{
    Cell *cell = g_hash_table_lookup(tier->cells, key);
    if (!cell) {
        cell = g_new0(Cell, 1);
        memcpy(cell->key, key, sizeof cell->key);
        g_hash_table_add(tier->cells, cell);
    }
    add_amounts(tier, cell, amounts, sign);
    return cell;
}

void tier_add_waits(Tier *tier, Cell *cell, const gint32 *items, guint count)
{
    cell->waits = g_array_append_vals(cell->waits ? cell->waits : number_list_new(), items, count);
    tier->waits += count;
}

bool tier_is_full(const Tier *tier)
{
    return g_hash_table_size(tier->cells) >= MOST_CELLS || tier->waits >= MOST_WAITS;
}

static bool settles_to_nothing(Cell *cell)
{
    if (cell->waits)
        number_list_settle(cell->waits);
    return !(cell->waits && cell->waits->len) &&
           memcmp(cell->sums, (gint64[SUMS]){0}, sizeof cell->sums) == 0;
}

typedef struct {
    gint32 day, user;
    Cell *cell;
} Place;

/* So that a period's rows lie together on disk. */
static int compare_places(const void *left, const void *right)
{
    const Place *a = left, *b = right;
    return a->day != b->day ? a->day - b->day : a->user - b->user;
}

GPtrArray *tier_take(Tier *tier, bool all)
{
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(Place), g_hash_table_size(tier->cells));
    GHashTableIter each;
    g_hash_table_iter_init(&each, tier->cells);
    for (Cell *cell; g_hash_table_iter_next(&each, (void **)&cell, NULL);)
        g_array_append_vals(order, &(Place){cell->key[CELL_DAY], cell->key[CELL_USER], cell}, 1);
    g_array_sort(order, compare_places);

    all |= tier->waits >= MOST_WAITS;
    const Place *places = (const Place *)(void *)order->data;
    GPtrArray *taken = g_ptr_array_new_with_free_func(cell_free);
    for (guint i = 0; i < order->len && (all || places[i].day <= places[order->len / 2].day); i++) {
        g_hash_table_steal(tier->cells, places[i].cell);
        tier->waits -= places[i].cell->waits ? places[i].cell->waits->len : 0;
        if (settles_to_nothing(places[i].cell))
            cell_free(places[i].cell);
        else
            g_ptr_array_add(taken, places[i].cell);
    }
    return taken;
}

static bool find_last_day(Tier *tier, Db *db, GError **error)
{
    g_autoptr(Query) query = query_new("rollup_last_day");
    query_add(query, "table", "%s", tier->table);
    g_autoptr(Rows) rows = query_rows(query, db, error);
    if (rows)
        tier->last_day = rows_int(rows, 0, 0, G_MININT64);
    return tier->knows_last_day = rows != NULL;
}

static void add_row(Tier *tier, GHashTable *cells, const Rows *rows, int row)
{
    gint32 key[CELL_KEYS];
    gint64 sums[SUMS];
    for (int i = 0; i < CELL_KEYS; i++)
        key[i] = (gint32)(rows_int(rows, row, i, 0) + (i == CELL_DAY ? WIRE_EPOCH_DAY : 0));
    for (int i = 0; i < SUMS; i++)
        sums[i] = rows_int(rows, row, CELL_KEYS + i, 0);
    Cell *cell = g_hash_table_lookup(cells, key);
    add_amounts(tier, cell, sums, 1);
    const guint8 *end, *at = rows_data(rows, row, CELL_KEYS + SUMS, &end);
    for (gint32 wait_s; number_list_next(&at, end, &wait_s);) {
        cell->waits = cell->waits ? cell->waits : number_list_new();
        g_array_append_val(cell->waits, wait_s);
    }
}

/* Moves the stored rows into the cells that have their keys. */
static bool absorb_stored(Tier *tier, Db *db, const GPtrArray *cells, GError **error)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(hash_key, same_key);
    guint count = 0;
    while (count < cells->len && ((Cell *)cells->pdata[count])->key[CELL_DAY] <= tier->last_day)
        g_hash_table_add(wanted, cells->pdata[count++]);
    if (count == 0)
        return true;
    g_autoptr(Query) query = query_new("rollup_take");
    query_add(query, "table", "%s", tier->table);
    query_add(query, "columns", "%s", tier->columns->str);
    for (int key = 0; key < CELL_KEYS; key++) {
        g_autoptr(GArray) values = g_array_sized_new(FALSE, FALSE, sizeof(gint64), count);
        for (guint i = 0; i < count; i++)
            g_array_append_vals(values, &(gint64){((Cell *)cells->pdata[i])->key[key]}, 1);
        query_ints(query, KEY_COLUMNS[key], values);
    }
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    for (int row = 0; rows && row < rows_count(rows); row++)
        add_row(tier, wanted, rows, row);
    return rows != NULL;
}

static void write_cell(Tier *tier, Copy *copy, const Cell *cell, GByteArray *packed)
{
    copy_row(copy);
    for (int i = 0; i < CELL_KEYS; i++)
        copy_number(copy, i == CELL_DAY ? COPY_DAY : COPY_INT4, cell->key[i]);
    for (int i = 0; i < SUMS; i++) {
        tier->overflowed |= i >= SUM_WAITS && cell->sums[i] > G_MAXINT32;
        if (cell->sums[i] == 0 && SUM_COLUMNS[i].null_for_zero)
            copy_null(copy);
        else
            copy_number(copy, i >= SUM_WAITS ? COPY_INT4 : COPY_INT8, cell->sums[i]);
    }
    g_byte_array_set_size(packed, 0);
    if (cell->waits)
        number_list_pack(cell->waits, packed);
    copy_bytes(copy, packed->len ? packed->data : NULL, packed->len);
    tier->last_day = MAX(tier->last_day, cell->key[CELL_DAY]);
}

bool tier_write(Tier *tier, Db *db, GPtrArray *cells, GError **error)
{
    if (cells->len &&
        !((tier->knows_last_day || find_last_day(tier, db, error)) && absorb_stored(tier, db, cells, error)))
        return false;
    g_autoptr(Copy) copy = copy_new(db, tier->table, tier->columns->str);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (!settles_to_nothing(cells->pdata[i]))
            write_cell(tier, copy, cells->pdata[i], packed);
    return copy_finish(copy, error) &&
           (!tier->overflowed ||
            fail(error, ERROR_INPUT, "one user's hours or jobs in one year are too many to be real"));
}
