#include "core/usage/job_page.h"

#include "core/import/job_sorts.h"
#include "core/usage/job_search.h"

/* Peaks are those of places with arrays folded, in a list of one state or of all. */
static bool has_peaks(const JobQuestion *question)
{
    return !question->unfold && job_search_count_states(question->states) <= 1;
}

/* How a list by a figure would go by days. */
typedef struct {
    gint64 days;        /* to draft its page from, at most; 0 if it should read every run */
    bool name_is_rare;  /* so the days' names are worth reading */
    bool few_have_name; /* so its letters refuse most runs */
} Draft;

/* Going by days gets no workers, so it must pass over three fifths of them. */
static bool plan_draft(const Selection *selection, const JobQuestion *question, Draft *draft, GError **error)
{
    enum { DAYS, PERCENT_OF_DAYS, PERCENT_OF_JOBS };
    g_autoptr(Query) query = query_new("jobs_days");
    query_period(query, &selection->filter.period);
    if (question->name)
        job_search_name(query, question->name);
    g_autoptr(Rows) rows = query_rows(query, selection->db, error);
    if (!rows)
        return false;
    gint64 days = rows_int(rows, 0, DAYS, 0), needed = question->limit + 1;
    gint64 percent_with_name = rows_int(rows, 0, PERCENT_OF_JOBS, 0);
    /* Only some peaks are of a job with the name. A draft that is too short costs more than a long one. */
    if (question->name)
        needed = needed * 115 / MAX(1, percent_with_name);
    bool peaks_help = question->limit && has_peaks(question) && 5 * needed <= 2 * days;
    draft->name_is_rare = question->name && 3 * rows_int(rows, 0, PERCENT_OF_DAYS, 0) <= 100;
    draft->few_have_name = question->name && percent_with_name < 15;
    draft->days = peaks_help ? needed : draft->name_is_rare ? G_MAXINT32 : 0;
    return true;
}

static void read_by_days(Query *query, const Selection *selection, const char *page)
{
    query_include(query, "page", page);
    query_include(query, "page_of_day", "jobs_page");
    query_add(query, "runs", "run");
    query_add(query, "tests", "{search}");
    query_add(query, "seek", " AND r.listed_at >= days.day AND r.listed_at < days.day + interval '24 h'");
    query_add(query, "listed_days", "listed_day AS r WHERE r.day < {last_midnight}::timestamptz");
    if (selection->filter.period.has_from)
        query_add(query, "listed_days", " AND r.day > to_timestamp({earliest}) - interval '24 h'");
    if (selection->filter.names[KEY_CLUSTER])
        query_add(query, "listed_days", " AND r.cluster_id = {cluster}");
}

static void read_by_peaks(Query *query, const Selection *selection, const JobQuestion *question,
                          const Draft *draft)
{
    read_by_days(query, selection, "jobs_page_by_peaks");
    query_int(query, "draft_days", draft->days);
    if (draft->name_is_rare)
        query_add(query, "day_holds", "{day_has_name}");
    query_add(query, "peak_row",
              job_search_count_states(question->states) ? "1 + array_position(r.state_ids, ({state_ids})[1])"
                                                        : "1");
    if (question->name)
        query_add(query, "peak_holds", " AND NOT r.mixes_names");
}

static void read_by_time(Query *query)
{
    query_include(query, "page", "jobs_page");
    query_add(query, "runs", "run");
    query_add(query, "tests", "{search}");
}

static void read_at_once(Query *query, const Draft *draft)
{
    query_include(query, "page", "jobs_page");
    /* Without the table's statistics PostgreSQL expects few places, and lets its workers sum them. */
    query_add(query, "runs", "(TABLE run UNION ALL SELECT * FROM run WHERE false)");
    query_add(query, "alone", IS_ALONE);
    query_include(query, "contends", "jobs_contenders");
    /* No index is in this order. If places came in an index's, one worker would do nearly all the reading. */
    query_add(query, "first_key", "part,");
    if (!draft->few_have_name) {
        query_add(query, "tests", "{search} {contends}");
        return;
    }
    /* A scan unpacks each row as far as any of its tests reads. So all but the letters' wait for a join. */
    query_add(query, "joined", "unnest(ARRAY[true]) AS is_joined,");
    query_add(query, "tests", "{has_letters} AND CASE WHEN is_joined THEN true {search} {contends} END");
}

/* A list of everybody's jobs has no index to narrow it, so it may go day by day and pass over some. */
bool job_page_add(Query *query, const Selection *selection, const JobQuestion *question, bool by_time,
                  GError **error)
{
    bool is_wide =
        selection_is_of_clusters(selection) && !question->id && !question->array && !question->submit;
    Draft draft = {0};
    if (is_wide && !by_time && !plan_draft(selection, question, &draft, error))
        return false;
    if (draft.days)
        read_by_peaks(query, selection, question, &draft);
    else if (is_wide && by_time && (question->name || question->states))
        read_by_days(query, selection, "jobs_page_by_days");
    else if (by_time)
        read_by_time(query);
    else
        read_at_once(query, &draft);
    return true;
}
