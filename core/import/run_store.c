#include "core/import/run_store.h"

#include <string.h>

#include "core/import/id_ranges.h"
#include "core/import/known_runs.h"
#include "core/import/name_letters.h"
#include "core/import/run_fields.h"
#include "core/store/query.h"

static char *column_list(const char *first)
{
    GString *columns = g_string_new(first);
    for (size_t i = 0; i < RUN_FIELD_COUNT; i++)
        g_string_append_printf(columns, "%s%s", columns->len ? ", " : "", RUN_FIELDS[i].column);
    return g_string_free(columns, FALSE);
}

static Query *query_of_runs(const char *name)
{
    Query *query = query_new(name);
    g_autofree char *columns = column_list("");
    query_add(query, "columns", "%s", columns);
    return query;
}

static size_t size_of(const RunField *field)
{
    return field_is_text(field) ? sizeof(char *) : sizeof(gint64);
}

static void read_run(const Rows *rows, int row, Batch *batch, Run *run)
{
    for (size_t i = 0; i < RUN_FIELD_COUNT; i++) {
        const RunField *field = &RUN_FIELDS[i];
        int column = (int)i + 1;
        if (field->usual && !rows_text(rows, row, column)) {
            memcpy((char *)run + field->offset, (char *)run + field->usual, size_of(field));
        } else if (field->kind == FIELD_LABEL) {
            RUN_TEXT(run, field) = labels_name(batch->labels, rows_int(rows, row, column, LABEL_UNKNOWN));
        } else if (field->kind == FIELD_TEXT) {
            const char *text = rows_text(rows, row, column);
            RUN_TEXT(run, field) = text ? g_string_chunk_insert(batch->strings, text) : NULL;
        } else {
            RUN_NUMBER(run, field) = rows_int(rows, row, column, UNKNOWN);
        }
    }
}

/* A task can be found by both of its ids, and is taken once. */
static bool read_runs(const Query *query, Db *db, Batch *batch, GError **error)
{
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    if (!rows)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree gint64 *places = g_new(gint64, rows_count(rows));
    for (int row = 0; row < rows_count(rows); row++) {
        places[row] = rows_int(rows, row, 0, 0);
        if (!g_hash_table_add(seen, &places[row]))
            continue;
        StoredRun stored = {.place = places[row]};
        read_run(rows, row, batch, &stored.run);
        g_array_append_val(batch->stored, stored);
    }
    return true;
}

bool run_store_fetch_related(Db *db, Batch *batch, GError **error)
{
    g_autoptr(IdRanges) ranges = id_ranges_of(batch);
    g_autoptr(Query) query = query_of_runs("run_related");
    id_ranges_bind(ranges, query);
    query_ints(query, "marked_arrays", ranges->marked_arrays);
    query_ints(query, "clusters", ranges->clusters);
    query_int(query, "earliest", ranges->earliest - RUN_FAMILY_S);
    query_int(query, "latest", ranges->latest + RUN_FAMILY_S);
    return read_runs(query, db, batch, error);
}

bool run_store_scan_begin(Db *db, GError **error)
{
    g_autoptr(Query) query = query_of_runs("run_scan_open");
    return query_run(query, db, error);
}

bool run_store_scan_next(Db *db, Batch *batch, GError **error)
{
    g_autoptr(Query) query = query_new("run_scan_next");
    batch_clear(batch);
    return read_runs(query, db, batch, error);
}

bool run_store_delete(Db *db, const GPtrArray *runs, ListedDays *days, GError **error)
{
    if (runs->len == 0)
        return true;
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < runs->len; i++) {
        /* In binary, a ctid is four bytes of page and two of row. */
        gint64 place = ((const StoredRun *)runs->pdata[i])->place;
        g_ptr_array_add(places, g_strdup_printf("(%u,%u)", (guint32)(place >> 16), (guint16)place));
    }
    g_ptr_array_add(places, NULL);
    g_autoptr(Query) query = query_new("run_delete");
    query_texts(query, "places", (const char *const *)places->pdata);
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    for (int row = 0; rows && row < rows_count(rows); row++)
        listed_days_note(days, rows_int(rows, row, 0, 0));
    return rows != NULL;
}

static bool is_stored_as_null(const Run *run, const RunField *field)
{
    if (field->usual)
        return memcmp((const char *)run + field->offset, (const char *)run + field->usual, size_of(field)) ==
               0;
    return field->kind == FIELD_NUMBER && RUN_NUMBER(run, field) == UNKNOWN;
}

static void write_run(Copy *copy, const Run *run, GChecksum *checksum)
{
    copy_row(copy);
    copy_number(copy, COPY_INSTANT, run->submit);
    copy_number(copy, COPY_INT8, known_runs_digest(run, checksum));
    copy_number(copy, COPY_INT2, name_letters(run->name));
    for (const RunField *field = RUN_FIELDS; field < RUN_FIELDS + RUN_FIELD_COUNT; field++) {
        if (is_stored_as_null(run, field))
            copy_null(copy);
        else if (field->kind == FIELD_LABEL)
            copy_number(copy, COPY_INT4, label_id(RUN_TEXT(run, field)));
        else if (field->kind == FIELD_TEXT)
            copy_text(copy, RUN_TEXT(run, field));
        else
            copy_number(copy, field->type, RUN_NUMBER(run, field));
    }
}

bool run_store_insert(Db *db, const GPtrArray *runs, ListedDays *days, GError **error)
{
    g_autofree char *columns = column_list("listed_at, digest, name_letters");
    g_autoptr(Copy) copy = copy_new(db, "stored_run", columns);
    g_autoptr(GChecksum) checksum = known_runs_checksum();
    for (guint i = 0; i < runs->len; i++) {
        write_run(copy, runs->pdata[i], checksum);
        listed_days_note(days, ((const Run *)runs->pdata[i])->submit);
    }
    return copy_finish(copy, error);
}

bool run_store_gather(Db *db, const GPtrArray *entries, ListedDays *days, gint64 *longest_stay_s,
                      GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        const Run *run = &entry->run;
        *longest_stay_s = MAX(*longest_stay_s, run_last_known(run) - run->submit);
        bool is_new_task = run->task != TASK_NONE && !(entry->stored && entry->stored->kept);
        if ((is_new_task || run->next_submit != UNKNOWN) &&
            (numbers->len == 0 || g_array_index(numbers, gint64, numbers->len - 1) != run->job_number))
            g_array_append_val(numbers, run->job_number);
    }
    if (numbers->len == 0)
        return true;
    g_autoptr(Query) query = query_new("run_gather");
    query_ints(query, "numbers", numbers);
    query_int(query, "family_s", RUN_FAMILY_S);
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    for (int row = 0; rows && row < rows_count(rows); row++) {
        listed_days_note(days, rows_int(rows, row, 0, 0));
        *longest_stay_s = MAX(*longest_stay_s, rows_int(rows, row, 1, 0));
    }
    return rows != NULL;
}
