#include "core/usage/job_page.h"

#include "core/import/job_sorts.h"
#include "core/usage/job_search.h"

/*
 * A list of everybody's jobs has no index to narrow it, so it may go day by day and pass over some. That gets
 * no workers. So a list by a figure, which cannot stop early, does it only to pass over two thirds of them.
 */
static bool choose_days(const Selection *selection, const JobQuestion *question, bool by_time, bool *by_days,
                        GError **error)
{
    guint states = job_search_count_states(question->states);
    *by_days = selection_is_of_clusters(selection) && !question->id && !question->array &&
               !question->submit &&
               (question->name || (by_time ? states > 0 : states <= 1 && !question->unfold));
    if (!*by_days || by_time)
        return true;
    enum { DAYS, PERCENT_WITH_NAME };
    g_autoptr(Query) query = query_new("jobs_days");
    query_period(query, &selection->filter.period);
    if (question->name)
        job_search_name(query, question->name);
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
    if (question->name || by_time)
        return;
    query_include(query, "day_holds", "jobs_peak_days");
    query_add(query, "peak_row",
              job_search_count_states(question->states) ? "1 + array_position(r.state_ids, ({state_ids})[1])"
                                                        : "1");
}

static void read_at_once(Query *query, bool by_time)
{
    query_include(query, "page", "jobs_page");
    /* Without the table's statistics PostgreSQL expects few places, and lets its workers sum them. */
    query_add(query, "runs", by_time ? "run" : "(TABLE run UNION ALL SELECT * FROM run WHERE false)");
    query_add(query, "alone", IS_ALONE);
    if (!by_time)
        query_include(query, "contends", "jobs_contenders");
}

bool job_page_add(Query *query, const Selection *selection, const JobQuestion *question, bool by_time,
                  GError **error)
{
    bool by_days;
    if (!choose_days(selection, question, by_time, &by_days, error))
        return false;
    if (by_days)
        read_by_days(query, selection, question, by_time);
    else
        read_at_once(query, by_time);
    return true;
}
