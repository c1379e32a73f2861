#include "core/import/text_sums.h"

#include <string.h>

#include "core/store/labels.h"
#include "core/store/query.h"
#include "core/store/wire.h"

/* Of changes that wait to be written, and what one of them takes beside its text and its sums. */
enum { MOST_BYTES = 1024 * 1024, CHANGE_BYTES = 160 };

struct TextSums {
    const TextTable *table;
    GHashTable *changes; /* a set */
    size_t bytes;
    bool overflowed;
    const Run *run;
    int sign;
    TextRow *change; /* the last one that has counted `run` */
    Day change_ends;
};

static guint hash_change(const void *data)
{
    const TextRow *change = data;
    return (g_str_hash(change->text) * 31 + (guint)change->month) * 31 + (guint)change->cluster;
}

static gboolean same_key(const void *left, const void *right)
{
    const TextRow *a = left, *b = right;
    return a->month == b->month && a->cluster == b->cluster && strcmp(a->text, b->text) == 0;
}

static void change_free(void *data)
{
    TextRow *change = data;
    g_free((char *)change->text);
    g_array_unref(change->users);
    g_free(change);
}

TextSums *text_sums_new(const TextTable *table)
{
    TextSums *sums = g_new(TextSums, 1);
    *sums = (TextSums){table, .changes = g_hash_table_new_full(hash_change, same_key, change_free, NULL)};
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

/* A run counts once in each month in which it started or took time. */
static void count_run(TextSums *sums, Day month)
{
    const Run *run = sums->run;
    const char *text = sums->table->text_of(run);
    const TextRow key = {month, label_id(run->cluster), .text = text ? text : ""};
    TextRow *change = g_hash_table_lookup(sums->changes, &key);
    if (!change) {
        size_t amounts = (size_t)sums->table->amounts * sizeof *change->amounts;
        change = g_malloc0(sizeof *change + amounts);
        *change = (TextRow){month, key.cluster, g_strdup(key.text), number_list_new()};
        g_hash_table_add(sums->changes, change);
        sums->bytes += CHANGE_BYTES + amounts + strlen(key.text);
    }
    if (sums->table->count_run) {
        sums->table->count_run(change, run, sums->sign);
        sums->bytes += sizeof(gint32);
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
    sums->overflowed |= !sums->table->add_day(sums->change, day, amounts, sums->sign);
}

bool text_sums_are_full(const TextSums *sums)
{
    return sums->bytes >= MOST_BYTES;
}

static bool settles_to_nothing(const TextSums *sums, TextRow *change)
{
    number_list_settle(change->users);
    for (int i = 0; i < sums->table->amounts; i++)
        if (change->amounts[i])
            return false;
    return change->users->len == 0;
}

/* So that a period's rows lie together on disk. */
static int compare_months(const void *a, const void *b)
{
    return (*(TextRow *const *)a)->month - (*(TextRow *const *)b)->month;
}

static GPtrArray *list_changes(const TextSums *sums)
{
    GPtrArray *changes = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, sums->changes);
    for (TextRow *change; g_hash_table_iter_next(&each, (void **)&change, NULL);)
        if (!settles_to_nothing(sums, change))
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
        const TextRow *change = changes->pdata[i];
        g_array_append_vals(months, &(gint64){change->month}, 1);
        g_array_append_vals(clusters, &(gint64){change->cluster}, 1);
        texts[i] = change->text;
    }
    g_autoptr(Query) query = query_new("rollup_take_texts");
    query_add(query, "table", "%s", sums->table->table);
    query_add(query, "columns", "%s", sums->table->columns);
    query_ints(query, "months", months);
    query_ints(query, "clusters", clusters);
    query_texts(query, "texts", texts);
    return query_binary_rows(query, db, error);
}

static void absorb_row(TextSums *sums, const Rows *rows, int row)
{
    const TextRow key = {(Day)(rows_int(rows, row, TEXT_MONTH, 0) + WIRE_EPOCH_DAY),
                         (gint32)rows_int(rows, row, TEXT_CLUSTER, 0),
                         .text = rows_text(rows, row, TEXT_WORDS)};
    sums->overflowed |= !sums->table->add_stored(g_hash_table_lookup(sums->changes, &key), rows, row);
}

static void write_row(TextSums *sums, Copy *copy, const TextRow *change, GByteArray *scratch)
{
    copy_row(copy);
    copy_number(copy, COPY_DAY, change->month);
    copy_number(copy, COPY_INT4, change->cluster);
    copy_text(copy, change->text);
    sums->overflowed |= !sums->table->write(change, copy, g_byte_array_set_size(scratch, 0));
}

bool text_sums_write(TextSums *sums, Db *db, GError **error)
{
    g_autoptr(GPtrArray) changes = list_changes(sums);
    g_autoptr(Rows) stored = changes->len ? take_stored(sums, changes, db, error) : NULL;
    if (changes->len && !stored)
        return false;
    for (int row = 0; stored && row < rows_count(stored); row++)
        absorb_row(sums, stored, row);
    g_autoptr(Copy) copy = copy_new(db, sums->table->table, sums->table->columns);
    g_autoptr(GByteArray) scratch = g_byte_array_new();
    for (guint i = 0; i < changes->len; i++)
        if (!settles_to_nothing(sums, changes->pdata[i]))
            write_row(sums, copy, changes->pdata[i], scratch);
    g_hash_table_remove_all(sums->changes);
    sums->bytes = 0;
    return copy_finish(copy, error) &&
           (!sums->overflowed ||
            fail(error, ERROR_INPUT, "the hours or jobs of one month are too many to be real"));
}
