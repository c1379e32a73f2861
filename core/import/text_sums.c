#include "core/import/text_sums.h"

#include <string.h>

#include "core/import/number_list.h"
#include "core/store/copy.h"
#include "core/store/labels.h"
#include "core/store/query.h"
#include "core/store/wire.h"

/* Of changes that wait to be written, and what one of them takes beside its text and its users. */
enum { MOST_BYTES = 1024 * 1024, CHANGE_BYTES = 200 };

static const char *const TABLES[SUMMED_TEXTS] = {[BY_NAME] = "name_month", [BY_NODE_LIST] = "node_month"};

#define COLUMNS "day, cluster_id, text, users, cpu_ms, gpu_ms, jobs, runs, runs_knowing_gpus"
enum { MONTH, CLUSTER, TEXT, USERS, FIRST_AMOUNT };
enum { CPU_MS, GPU_MS, JOBS, RUNS, RUNS_KNOWING_GPUS, AMOUNTS };

typedef struct {
    Day month;
    gint32 cluster;
    const char *text;
    gint64 amounts[AMOUNTS];
    NumberList *users;
} Change;

struct TextSums {
    SummedText text;
    GHashTable *changes; /* a set */
    size_t bytes;
    bool overflowed;
    const Run *run;
    int sign;
    Change *change; /* the last one that has counted `run` */
    Day change_ends;
};

static guint hash_change(const void *data)
{
    const Change *change = data;
    return (g_str_hash(change->text) * 31 + (guint)change->month) * 31 + (guint)change->cluster;
}

static gboolean same_key(const void *left, const void *right)
{
    const Change *a = left, *b = right;
    return a->month == b->month && a->cluster == b->cluster && strcmp(a->text, b->text) == 0;
}

static void change_free(void *data)
{
    Change *change = data;
    g_free((char *)change->text);
    g_array_unref(change->users);
    g_free(change);
}

TextSums *text_sums_new(SummedText text)
{
    TextSums *sums = g_new(TextSums, 1);
    *sums = (TextSums){text, .changes = g_hash_table_new_full(hash_change, same_key, change_free, NULL)};
    return sums;
}

void text_sums_free(TextSums *sums)
{
    g_hash_table_unref(sums->changes);
    g_free(sums);
}

void text_sums_begin_run(TextSums *sums, const Run *run, int sign)
{
    sums->run = run;
    sums->sign = sign;
    sums->change = NULL;
}

static void add_amount(TextSums *sums, Change *change, int which, gint64 amount)
{
    sums->overflowed |= __builtin_add_overflow(change->amounts[which], amount, &change->amounts[which]);
}

/* A run counts once in each month in which it started or took time. */
static void count_run(TextSums *sums, Day month)
{
    const Run *run = sums->run;
    const char *text = sums->text == BY_NAME ? run->name : run->node_list;
    const Change key = {month, label_id(run->cluster), .text = text ? text : ""};
    Change *change = g_hash_table_lookup(sums->changes, &key);
    if (!change) {
        change = g_new(Change, 1);
        *change = (Change){month, key.cluster, g_strdup(key.text), .users = number_list_new()};
        g_hash_table_add(sums->changes, change);
        sums->bytes += CHANGE_BYTES + strlen(key.text);
    }
    change->amounts[RUNS] += sums->sign;
    change->amounts[RUNS_KNOWING_GPUS] += run->gpus == UNKNOWN ? 0 : sums->sign;
    if (sums->text == BY_NAME) {
        gint32 user = sums->sign > 0 ? label_id(run->user) : ~label_id(run->user);
        g_array_append_val(change->users, user);
        sums->bytes += sizeof user;
    }
    sums->change = change;
    sums->change_ends = day_first_after(month, SPAN_MONTH);
}

void text_sums_add_day(TextSums *sums, Day day, const gint64 *amounts)
{
    if (!(amounts[SUM_STARTED] | amounts[SUM_WALL_MS] | amounts[SUM_CPU_MS] | amounts[SUM_GPU_MS]))
        return;
    if (!sums->change || day >= sums->change_ends)
        count_run(sums, day_first_of(day, SPAN_MONTH));
    add_amount(sums, sums->change, JOBS, sums->sign * amounts[SUM_STARTED]);
    add_amount(sums, sums->change, CPU_MS, sums->sign * amounts[SUM_CPU_MS]);
    add_amount(sums, sums->change, GPU_MS, sums->sign * amounts[SUM_GPU_MS]);
}

bool text_sums_are_full(const TextSums *sums)
{
    return sums->bytes >= MOST_BYTES;
}

static bool settles_to_nothing(Change *change)
{
    number_list_settle(change->users);
    return change->users->len == 0 &&
           memcmp(change->amounts, (gint64[AMOUNTS]){0}, sizeof change->amounts) == 0;
}

/* So that a period's rows lie together on disk. */
static int compare_months(const void *a, const void *b)
{
    return (*(Change *const *)a)->month - (*(Change *const *)b)->month;
}

static GPtrArray *list_changes(const TextSums *sums)
{
    GPtrArray *changes = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, sums->changes);
    for (Change *change; g_hash_table_iter_next(&each, (void **)&change, NULL);)
        if (!settles_to_nothing(change))
            g_ptr_array_add(changes, change);
    g_ptr_array_sort(changes, compare_months);
    return changes;
}

static Rows *take_stored(const TextSums *sums, const GPtrArray *changes, Db *db, GError **error)
{
    g_autoptr(GArray) months = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autofree const char **texts = g_new0(const char *, changes->len + 1);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        g_array_append_vals(months, &(gint64){change->month}, 1);
        g_array_append_vals(clusters, &(gint64){change->cluster}, 1);
        texts[i] = change->text;
    }
    g_autoptr(Query) query = query_new("rollup_take_texts");
    query_add(query, "table", "%s", TABLES[sums->text]);
    query_add(query, "columns", COLUMNS);
    query_ints(query, "months", months);
    query_ints(query, "clusters", clusters);
    query_texts(query, "texts", texts);
    return query_binary_rows(query, db, error);
}

static void absorb_row(TextSums *sums, const Rows *rows, int row)
{
    const Change key = {(Day)(rows_int(rows, row, MONTH, 0) + WIRE_EPOCH_DAY),
                        (gint32)rows_int(rows, row, CLUSTER, 0), .text = rows_text(rows, row, TEXT)};
    Change *change = g_hash_table_lookup(sums->changes, &key);
    for (int i = 0; i < AMOUNTS; i++)
        add_amount(sums, change, i, rows_int(rows, row, FIRST_AMOUNT + i, 0));
    const guint8 *end, *at = rows_data(rows, row, USERS, &end);
    for (gint32 user; number_list_next(&at, end, &user);)
        g_array_append_val(change->users, user);
}

static void write_row(TextSums *sums, Copy *copy, const Change *change, GByteArray *packed)
{
    copy_row(copy);
    copy_number(copy, COPY_DAY, change->month);
    copy_number(copy, COPY_INT4, change->cluster);
    copy_text(copy, change->text);
    number_list_pack(change->users, g_byte_array_set_size(packed, 0));
    copy_bytes(copy, packed->len ? packed->data : NULL, packed->len);
    for (int i = 0; i < AMOUNTS; i++) {
        sums->overflowed |= i >= JOBS && change->amounts[i] > G_MAXINT32;
        copy_number(copy, i >= JOBS ? COPY_INT4 : COPY_INT8, change->amounts[i]);
    }
}

bool text_sums_write(TextSums *sums, Db *db, GError **error)
{
    g_autoptr(GPtrArray) changes = list_changes(sums);
    g_autoptr(Rows) stored = changes->len ? take_stored(sums, changes, db, error) : NULL;
    if (changes->len && !stored)
        return false;
    for (int row = 0; stored && row < rows_count(stored); row++)
        absorb_row(sums, stored, row);
    g_autoptr(Copy) copy = copy_new(db, TABLES[sums->text], COLUMNS);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (guint i = 0; i < changes->len; i++)
        if (!settles_to_nothing(changes->pdata[i]))
            write_row(sums, copy, changes->pdata[i], packed);
    g_hash_table_remove_all(sums->changes);
    sums->bytes = 0;
    return copy_finish(copy, error) &&
           (!sums->overflowed ||
            fail(error, ERROR_INPUT, "the hours or jobs of one month are too many to be real"));
}
