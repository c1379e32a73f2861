#include "core/usage/job_list.h"

#include "core/base/text.h"
#include "core/import/job_sorts.h"
#include "core/import/state.h"
#include "core/usage/job_rows.h"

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

static bool match_states(Query *query, const char *states, GError **error)
{
    g_auto(GStrv) codes = text_split_list(states);
    if (!*codes)
        return true;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **code = codes; *code; code++) {
        const char *name = state_from_code(*code);
        if (!name)
            return fail(error, ERROR_USAGE,
                        "state: \"%s\" is not one of Slurm's, such as COMPLETED or FAILED", *code);
        g_ptr_array_add(names, (char *)name);
    }
    g_ptr_array_add(names, NULL);
    query_texts(query, "states", (const char *const *)names->pdata);
    query_add(query, "state_ids", "ARRAY(SELECT id FROM label WHERE name = ANY ({states}::text[]))");
    query_add(query, "search", " AND r.state_id = ANY ({state_ids})");
    query_add(query, "day_holds", " AND r.state_ids && {state_ids}");
    return true;
}

/* PostgreSQL's idea of letter case depends on how the database was made, so the pattern lists both. */
static void match_name(Query *query, const char *name)
{
    query_add(query, "search", "{has_name}");
    query_add(query, "day_holds", " AND (r.name IS NULL OR true {has_name})");
    /* This is five times as quick. */
    if (g_str_is_ascii(name)) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        query_text(query, "name", lower);
        query_add(query, "has_name", " AND strpos(lower(r.name COLLATE \"C\"), {name}) > 0");
        return;
    }
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_printf(pattern, "[\\U%08x\\U%08x\\U%08x]", c, g_unichar_tolower(c),
                               g_unichar_toupper(c));
    }
    query_text(query, "name", pattern->str);
    query_add(query, "has_name", " AND r.name ~ {name}");
}

static bool add_filters(Query *query, const JobQuestion *question, GError **error)
{
    query_add(query, "where", " AND " IS_LISTED);
    if (question->name)
        match_name(query, question->name);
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
    return match_states(query, question->states, error) &&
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
    query_add(query, "peak", "coalesce(%s[%d], {unknown})", descending ? "highest" : "lowest", index / 2 + 1);
    query_add(query, "direction", descending ? "DESC" : "ASC");
    query_add(query, "first_order", by_time ? " " : "sort_value {direction},");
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
    query_add(query, "peak_after", " AND ({peak}, day) {beyond} ({after_value}::float8, {after_day})");
    query_add(query, "after_day", "date_trunc('day', to_timestamp({after_listed}), 'UTC')");
    if (by_time) {
        query_add(query, "seek", " AND r.listed_at {beyond}= to_timestamp({after_listed})");
        query_add(query, "day_holds", " AND r.day {beyond}= {after_day}");
    }
    return true;
}

/*
 * A list of everybody's jobs has no index to narrow it, so it may go day by day and pass over some. That gets
 * no workers. So a list by a figure, which cannot stop early, does it only to pass over two thirds of them.
 */
static bool choose_days(const Selection *selection, const JobQuestion *question, bool by_time, bool *by_days,
                        GError **error)
{
    *by_days =
        selection_is_of_clusters(selection) && !question->id && !question->array && !question->submit &&
        (question->name || (by_time ? question->states != NULL : !question->states && !question->unfold));
    if (!*by_days || by_time)
        return true;
    enum { DAYS, PERCENT_WITH_NAME };
    g_autoptr(Query) query = query_new("jobs_days");
    query_period(query, &selection->filter.period);
    if (question->name)
        match_name(query, question->name);
    g_autoptr(Rows) rows = query_rows(query, selection->db, error);
    if (rows)
        *by_days = question->name ? 3 * rows_int(rows, 0, PERCENT_WITH_NAME, 0) <= 100
                                  : question->limit && 3 * question->limit <= rows_int(rows, 0, DAYS, 0);
    return rows != NULL;
}

static void read_by_days(Query *query, const Selection *selection, const JobQuestion *question, bool by_time)
{
    query_include(query, "page", "jobs_page_by_days");
    query_include(query, "page_of_day", "jobs_page");
    query_add(query, "runs", "run");
    query_add(query, "seek", " AND r.listed_at >= days.day AND r.listed_at < days.day + interval '24 h'");
    query_add(query, "day_order", by_time ? "days.day {direction}," : "{first_order}");
    query_add(query, "listed_days", "listed_day AS r WHERE r.day < {last_midnight}::timestamptz");
    if (selection->filter.period.has_from)
        query_add(query, "listed_days", " AND r.day > to_timestamp({earliest}) - interval '24 h'");
    if (selection->filter.names[KEY_CLUSTER])
        query_add(query, "listed_days", " AND r.cluster_id = {cluster}");
    if (!question->name && !by_time)
        query_include(query, "day_holds", "jobs_peak_days");
}

static void read_at_once(Query *query, bool by_time)
{
    query_include(query, "page", "jobs_page");
    /* Without the table's statistics PostgreSQL expects few places, and lets its workers sum them. */
    query_add(query, "runs", by_time ? "run" : "(TABLE run UNION ALL SELECT * FROM run WHERE false)");
    if (!by_time)
        query_include(query, "contends", "jobs_contenders");
}

bool job_list_tabulate(const Selection *selection, const JobQuestion *question, Table *table, GError **error)
{
    int sort = 0;
    g_autoptr(Query) query = job_rows_query(selection, error);
    if (!query || !add_filters(query, question, error) ||
        (question->sort && !text_choose("sort", question->sort, JOB_SORTS, &sort, error)) ||
        !add_order(query, question, sort, error))
        return false;
    bool by_time = sort / 2 == 0, by_days;
    if (!choose_days(selection, question, by_time, &by_days, error))
        return false;
    if (by_days)
        read_by_days(query, selection, question, by_time);
    else
        read_at_once(query, by_time);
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
