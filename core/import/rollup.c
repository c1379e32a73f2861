#include "core/import/rollup.h"

#include <string.h>

#include "core/import/day_sums.h"
#include "core/store/copy.h"
#include "core/store/query.h"

#define KEY_COLUMNS "day, cluster_id, user_id, account_id, unix_group_id, partition_id, qos_id, gpu_type_id"
enum { KEY_DAY, KEY_GPU_TYPE = 7, KEYS };

/* About 7 MiB. A file in order of time repeats few keys from one flush to the next. */
enum { MOST_CELLS = 32768 };

static const char *const SUM_COLUMNS[SUMS] = {
    [SUM_WALL_MS] = "wall_ms",
    [SUM_CPU_MS] = "cpu_ms",
    [SUM_GPU_MS] = "gpu_ms",
    [SUM_NODE_MS] = "node_ms",
    [SUM_BILLING_MS] = "billing_ms",
    [SUM_SHARD_MS] = "shard_ms",
    [SUM_CPU_USED_MS] = "cpu_used_ms",
    [SUM_CPU_MEASURED_MS] = "cpu_measured_ms",
    [SUM_WAIT_S] = "wait_s",
    [SUM_SUBMIT_WAIT_S] = "submit_wait_s",
    [SUM_WAITS] = "waits",
    [SUM_SUBMITTED] = "jobs_submitted",
    [SUM_STARTED] = "jobs_started",
    [SUM_NEVER_STARTED] = "jobs_never_started",
    [SUM_COMPLETED] = "jobs_completed",
    [SUM_FAILED] = "jobs_failed",
    [SUM_CANCELLED] = "jobs_cancelled",
    [SUM_TIMED_OUT] = "jobs_timed_out",
    [SUM_OUT_OF_MEMORY] = "jobs_out_of_memory",
    [SUM_OTHER] = "jobs_other",
};

typedef struct {
    gint32 key[KEYS];
    gint64 sums[SUMS];
} Cell;

struct Rollup {
    Db *db;
    Labels *labels;
    Zone *zone;
    GHashTable *cells; /* a set of Cell, by key */
    GHashTable *days;  /* those written to */
    Cell wanted;       /* the key of the run being added */
    int sign;
    bool overflowed;
};

static guint hash_cell(const void *cell)
{
    guint hash = 0;
    for (int i = 0; i < KEYS; i++)
        hash = (hash + (guint)((const Cell *)cell)->key[i]) * 2654435761U;
    return hash;
}

static gboolean same_key(const void *a, const void *b)
{
    return memcmp(((const Cell *)a)->key, ((const Cell *)b)->key, sizeof(gint32[KEYS])) == 0;
}

Rollup *rollup_new(Db *db, Labels *labels, Zone *zone)
{
    Rollup *rollup = g_new(Rollup, 1);
    *rollup = (Rollup){.db = db, .labels = labels, .zone = zone};
    rollup->cells = g_hash_table_new_full(hash_cell, same_key, g_free, NULL);
    rollup->days = g_hash_table_new(NULL, NULL);
    return rollup;
}

void rollup_free(Rollup *rollup)
{
    g_hash_table_unref(rollup->cells);
    g_hash_table_unref(rollup->days);
    g_free(rollup);
}

static void add_to_cell(void *data, Day day, const char *gpu_type, const gint64 *amounts)
{
    Rollup *rollup = data;
    rollup->wanted.key[KEY_DAY] = day;
    rollup->wanted.key[KEY_GPU_TYPE] = label_id(labels_intern(rollup->labels, gpu_type));
    Cell *cell = g_hash_table_lookup(rollup->cells, &rollup->wanted);
    if (!cell) {
        cell = g_new(Cell, 1);
        *cell = rollup->wanted;
        g_hash_table_add(rollup->cells, cell);
    }
    for (int i = 0; i < SUMS; i++)
        rollup->overflowed |=
            __builtin_add_overflow(cell->sums[i], rollup->sign * amounts[i], &cell->sums[i]);
}

/* In order of day, so that a period's rows lie together on disk. */
static int compare_days(const void *a, const void *b)
{
    return ((const Cell *)a)->key[KEY_DAY] - ((const Cell *)b)->key[KEY_DAY];
}

static void write_cell(Rollup *rollup, Copy *copy, const Cell *cell)
{
    if (memcmp(cell->sums, (gint64[SUMS]){0}, sizeof cell->sums) == 0)
        return;
    g_hash_table_add(rollup->days, GINT_TO_POINTER(cell->key[KEY_DAY]));
    copy_row(copy);
    for (int i = 0; i < KEYS; i++)
        copy_number(copy, i == KEY_DAY ? COPY_DAY : COPY_INT4, cell->key[i]);
    for (int i = 0; i < SUMS; i++) {
        rollup->overflowed |= i >= SUM_WAITS && ABS(cell->sums[i]) > G_MAXINT32;
        copy_number(copy, i >= SUM_WAITS ? COPY_INT4 : COPY_INT8, cell->sums[i]);
    }
}

static bool flush(Rollup *rollup, GError **error)
{
    g_autoptr(GString) columns = g_string_new(KEY_COLUMNS);
    for (int i = 0; i < SUMS; i++)
        g_string_append_printf(columns, ", %s", SUM_COLUMNS[i]);
    g_autoptr(Copy) copy = copy_new(rollup->db, "usage_day", columns->str);
    g_autoptr(GList) cells = g_list_sort(g_hash_table_get_keys(rollup->cells), compare_days);
    for (const GList *cell = cells; cell; cell = cell->next)
        write_cell(rollup, copy, cell->data);
    g_hash_table_remove_all(rollup->cells);
    return copy_finish(copy, error) &&
           (!rollup->overflowed ||
            fail(error, ERROR_INPUT, "one user's hours or jobs on one day are too many to be real"));
}

bool rollup_add(Rollup *rollup, const Run *run, int sign, GError **error)
{
    rollup->sign = sign;
    rollup->wanted = (Cell){.key = {0, label_id(run->cluster), label_id(run->user), label_id(run->account),
                                    label_id(run->unix_group), label_id(run->partition), label_id(run->qos)}};
    day_sums_of(run, rollup->zone, add_to_cell, rollup);
    return g_hash_table_size(rollup->cells) < MOST_CELLS || flush(rollup, error);
}

bool rollup_finish(Rollup *rollup, GError **error)
{
    if (!flush(rollup, error))
        return false;
    g_autoptr(GArray) days = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GList) written = g_hash_table_get_keys(rollup->days);
    for (const GList *item = written; item; item = item->next)
        g_array_append_vals(days, &(gint64){GPOINTER_TO_INT(item->data)}, 1);

    g_autoptr(Query) compact = query_new("rollup_compact");
    query_ints(compact, "days", days);
    query_add(compact, "keys", KEY_COLUMNS);
    for (int i = 0; i < SUMS; i++) {
        query_add(compact, "measures", ", %s", SUM_COLUMNS[i]);
        query_add(compact, "sums", ", sum(%s)", SUM_COLUMNS[i]);
        query_add(compact, "any_left", " OR sum(%s) <> 0", SUM_COLUMNS[i]);
    }
    g_autoptr(Query) partitions = query_new("rollup_partitions");
    query_ints(partitions, "days", days);
    return query_run(compact, rollup->db, error) && query_run(partitions, rollup->db, error);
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
