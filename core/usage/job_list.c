#include "core/usage/job_list.h"

#include "core/base/text.h"
#include "core/import/job_sorts.h"
#include "core/usage/job_page.h"
#include "core/usage/job_rows.h"
#include "core/usage/job_search.h"

#define BOTH_WAYS(name, of_place, of_run, spared) "-" name, name,
#define SQL_OF(name, of_place, of_run, spared) {of_place, of_run, spared},
const char *const JOB_SORTS[] = {SORTS(BOTH_WAYS) NULL};
static const struct {
    const char *of_place, *of_run, *spared;
} SORT_VALUES[] = {SORTS(SQL_OF)};

/* The parts of a cursor, as sql/queries/jobs.sql writes them. */
static const char *const CURSOR_SLOTS[] = {"after_value",   "after_listed", "after_number",
                                           "after_cluster", "after_part",   "after_submit"};
#define CURSOR_PATTERN                                                                                       \
    "^(Infinity|-?\\d{1,20}(\\.\\d{1,24})?(e[-+]\\d\\d)?)_\\d{1,10}(_\\d{1,18}){3}_\\d{1,10}\\z"

static bool add_filters(Query *query, const JobQuestion *question, GError **error)
{
    query_add(query, "where", " AND " IS_LISTED);
    if (question->name)
        job_search_name(query, question->name);
    if (question->array) {
        query_int(query, "array", question->array);
        query_add(query, "where", " AND r.job_number = {array} AND r.task <> -1");
    }
    if (question->id && !job_rows_match_id(query, "where", question->id))
        return fail(error, ERROR_USAGE, "id: \"%s\" is not a job's id, such as 12, 12_3 or 12+1",
                    question->id);
    bool unfolds = question->unfold || question->array;
    query_add(query, "folds", unfolds ? "false" : question->id ? "{whole_array}" : "r.task <> -1");
    query_add(query, "part_submit",
              unfolds || question->id ? "CASE WHEN {folds} OR r.task <> -2 THEN r.listed_at ELSE r.submit END"
                                      : "r.listed_at");
    return job_search_states(query, question->states, error) &&
           job_rows_match_submit(query, "where", question->submit, error);
}

static bool add_order(Query *query, const JobQuestion *question, int index, GError **error)
{
    bool descending = index % 2 == 0, by_time = index / 2 == 0;
    /* The unknown comes last either way. */
    query_add(query, "unknown", descending ? "-1" : "'Infinity'");
    query_add(query, "sort_value", "coalesce((%s)::float8, {unknown})", SORT_VALUES[index / 2].of_place);
    query_add(query, "run_value", "coalesce((%s)::float8, {unknown})", SORT_VALUES[index / 2].of_run);
    query_add(query, "spared", "%s", descending ? SORT_VALUES[index / 2].spared : NONE);
    query_add(query, "beyond", descending ? "<" : ">");
    query_add(query, "peak", "coalesce(%s[{peak_row}][%d], {unknown})", descending ? "highest" : "lowest",
              index / 2 + 1);
    query_add(query, "direction", descending ? "DESC" : "ASC");
    query_add(query, "best", descending ? "max" : "min");
    query_add(query, "place_order",
              "%slisted_at {direction}, job_number {direction}, cluster_id {direction}, part {direction}, "
              "part_submit {direction}",
              by_time ? "" : "sort_value {direction}, ");
    if (!question->after)
        return true;

    if (!g_regex_match_simple(CURSOR_PATTERN, question->after, G_REGEX_RAW, 0))
        return fail(error, ERROR_USAGE, "after: \"%s\" is not the \"next\" of a page", question->after);
    g_auto(GStrv) parts = g_strsplit(question->after, "_", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(CURSOR_SLOTS); i++)
        query_text(query, CURSOR_SLOTS[i], parts[i]);
    query_include(query, "after", "jobs_after");
    query_add(query, "run_after",
              " AND ({run_value}, listed_at) {beyond} ({after_value}::float8, to_timestamp({after_listed}))");
    query_add(query, "peak_holds", " AND ({peak}, day) {beyond} ({after_value}::float8, {after_day})");
    query_add(query, "after_day", "date_trunc('day', to_timestamp({after_listed}), 'UTC')");
    if (by_time) {
        query_add(query, "seek", " AND r.listed_at {beyond}= to_timestamp({after_listed})");
        query_add(query, "day_holds", " AND r.day {beyond}= {after_day}");
    }
    return true;
}

bool job_list_tabulate(const Selection *selection, const JobQuestion *question, Table *table, GError **error)
{
    int sort = 0;
    g_autoptr(Query) query = job_rows_query(selection, error);
    if (!query || !add_filters(query, question, error) ||
        (question->sort && !text_choose("sort", question->sort, JOB_SORTS, &sort, error)) ||
        !add_order(query, question, sort, error) ||
        !job_page_add(query, selection, question, sort / 2 == 0, error))
        return false;
    int limit = question->limit ? (int)question->limit : JOB_LIST_LIMIT;
    query_int(query, "limit", limit + 1);
    g_autoptr(Rows) rows = query_rows(query, selection->db, error);
    if (!rows)
        return false;
    bool has_more = rows_count(rows) > limit;
    if (has_more && !question->limit)
        return fail(error, ERROR_LIMIT, "the list passes the limit of %d jobs; ask for a shorter period",
                    JOB_LIST_LIMIT);

    job_rows_tabulate(rows, MIN(rows_count(rows), limit), table);
    selection_note_unknown_names(selection, table);
    const char *next = has_more ? rows_text(rows, limit - 1, rows_width(rows) - 1) : NULL;
    table_set(table, "next", json_text(next));
    if (next)
        table_add_footnote(table, "There are more: raise --limit, or go on with --after=%s", next);
    return true;
}
