#include "core/usage/job_detail.h"

#include <string.h>

#include "core/base/cell.h"
#include "core/base/words.h"
#include "core/usage/job_rows.h"

/* A job has too many fields for a line, so a terminal gets a line for each, and a column for each run. */
static void tabulate_upright(const Rows *rows, int runs, Table *table)
{
    g_autoptr(json_t) objects = json_array();
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    table_add_column(table, "field", true);
    for (int run = 0; run < runs; run++) {
        json_array_append_new(objects, rows_object(rows, run));
        g_ptr_array_add(headings, runs == 1 ? g_strdup("value") : g_strdup_printf("run %d", run + 1));
        table_add_column(table, headings->pdata[run], true);
    }
    const char *name;
    json_t *first;
    json_object_foreach(json_array_get(objects, 0), name, first) {
        g_autoptr(json_t) line = json_pack("{s:s}", "field", name);
        bool any_known = false;
        for (int run = 0; run < runs; run++) {
            const json_t *value = json_object_get(json_array_get(objects, run), name);
            g_autoptr(GString) text = g_string_new(NULL);
            cell_append_text(text, name, value);
            json_object_set_new(line, headings->pdata[run], json_string(text->str));
            any_known |= !json_is_null(value) && !json_is_false(value);
        }
        if (any_known)
            table_add_row(table, g_steal_pointer(&line));
    }
}

/* The sentence that the job's page opens with. */
static void explain(const json_t *job, Table *table)
{
    g_autoptr(Words) words = words_new("en");
    const char *state = member_text(job, "state");
    bool never_ran = !member(job, "start") && member_is(job, "state", "CANCELLED");
    g_autofree char *key = g_strconcat("explain.", never_ran ? "cancelled_waiting" : state, NULL);
    if (state && !(never_ran && member_number(job, "cpu_hours") > 0) &&
        strcmp(words_get(words, key), key) != 0)
        table_add_footnote(
            table, "%s",
            words_fill(words, key, "elapsed", words_duration(words, member_int(job, "elapsed_s", 0))));
    if (member_is(job, "state", "PENDING"))
        table_add_footnote(table, "quipu wait %s says why it waits, and for how much longer.",
                           member_text(job, "id"));
}

const json_t *job_detail_tabulate(const Selection *selection, const char *id, const char *submit,
                                  Table *table, GError **error)
{
    g_autoptr(Query) query = job_rows_query(selection, error);
    if (!query || !job_rows_match_submit(query, "has_submit", submit, error))
        return NULL;
    query_include(query, "page", "job_places");
    if (!job_rows_match_id(query, "has_id", id)) {
        error_set(error, ERROR_NOT_FOUND, "\"%s\" is not a job's id, such as 12, 12_3 or 12+1", id);
        return NULL;
    }
    g_autoptr(Rows) rows = query_rows(query, selection->db, error);
    if (rows && rows_count(rows) == 0)
        error_set(error, ERROR_NOT_FOUND, "there is no job %s among those that you may see", id);
    if (!rows || rows_count(rows) == 0)
        return NULL;

    json_t *job = rows_object(rows, rows_count(rows) - 1);
    bool is_array = !json_is_null(json_object_get(job, "tasks"));
    /* The last row is the whole, and those before it are its runs. An array has only the whole. */
    int runs = MAX(1, rows_count(rows) - 1);
    table_set(table, "job", job);
    if (table_format(table) == FORMAT_TABLE)
        tabulate_upright(rows, runs, table);
    else
        job_rows_tabulate(rows, is_array && table_format(table) == FORMAT_JSON ? 0 : runs, table);
    if (table_format(table) == FORMAT_TABLE && !is_array)
        explain(job, table);
    return job;
}
