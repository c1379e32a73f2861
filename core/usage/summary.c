#include "core/usage/summary.h"

/* With "(others)", the six colours that a chart may have. */
enum { MOST_SERIES = 5 };

static json_t *waits_of(const Selection *selection, GError **error)
{
    g_autoptr(Query) query = query_new("wait_percentiles");
    if (!selection_of_runs(selection, query, error))
        return NULL;
    if (selection->filter.period.has_from)
        query_add(query, "started", " AND r.start_time >= {from}::date");
    if (selection->filter.period.has_to)
        query_add(query, "started", " AND r.start_time < {to}::date + 1");
    g_autoptr(Rows) rows = query_rows(query, selection->db, error);
    return rows ? rows_object(rows, 0) : NULL;
}

static json_t *day_or_null(bool known, gint64 day)
{
    return known ? json_string(day_format((Day)day).text) : json_null();
}

/* An open end of the period is closed by the data. */
static bool add_period(const Selection *selection, Table *table, GError **error)
{
    Period period = selection->filter.period;
    if (!period.has_from || !period.has_to) {
        g_autoptr(Query) query = query_new("usage_span");
        selection_of_days(selection, query);
        g_autoptr(Rows) rows = query_rows(query, selection->db, error);
        if (!rows)
            return false;
        bool any = rows_text(rows, 0, 0) != NULL;
        period = (Period){period.has_from || any, period.has_to || any,
                          period.has_from ? period.from : (Day)rows_int(rows, 0, 0, 0),
                          period.has_to ? period.to : (Day)rows_int(rows, 0, 1, 0)};
    }
    table_set(table, "from", day_or_null(period.has_from, period.from));
    table_set(table, "to", day_or_null(period.has_to, period.to));
    json_t *waits = waits_of(selection, error);
    if (waits)
        table_set(table, "waits", waits);
    return waits != NULL;
}

static bool add_previous(const Selection *selection, Table *table, GError **error)
{
    Selection before = *selection;
    const Period *period = &before.filter.period;
    if (!period_before(&selection->filter.period, &before.filter.period)) {
        table_set(table, "previous", json_null());
        return true;
    }
    g_autoptr(Rows) total = usage_rows(&before, &(UsageQuestion){0}, error);
    json_t *waits = total ? waits_of(&before, error) : NULL;
    if (waits)
        table_set(table, "previous",
                  json_pack("{s:o, s:o, s:o, s:o}", "from", day_or_null(true, period->from), "to",
                            day_or_null(true, period->to), "total", rows_object(total, 0), "waits", waits));
    return waits != NULL;
}

static Rows *largest(const Selection *selection, Key key, const Figure *figure, gint64 limit, GError **error)
{
    UsageQuestion question = {
        .by = {1, {key}}, .sort = figure, .descending = true, .only_used = true, .limit = limit};
    return usage_rows(selection, &question, error);
}

static bool add_chart(const Selection *selection, const SummaryQuestion *question, Table *table,
                      GError **error)
{
    UsageQuestion chart = {.by = {1, {question->step}}};
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(gint64));
    json_t *series = json_array();
    table_set(table, "series", series);
    if (question->stack.count) {
        Key key = question->stack.items[0];
        g_autoptr(Rows) rows = largest(selection, key, question->figure, MOST_SERIES, error);
        if (!rows)
            return false;
        for (int row = 1; row < rows_count(rows); row++) {
            json_array_append_new(series, json_text(rows_text(rows, row, 0)));
            g_array_append_vals(kept, &(gint64){rows_int(rows, row, rows_width(rows) - 2, 0)}, 1);
        }
        chart = (UsageQuestion){.by = {2, {question->step, key}}, .kept = kept};
    }
    return usage_tabulate(selection, &chart, table, error);
}

static bool add_rankings(const Selection *selection, const SummaryQuestion *question, Table *table,
                         GError **error)
{
    json_t *top = json_object();
    table_set(table, "top", top);
    for (int i = 0; i < question->rank.count; i++) {
        Key key = question->rank.items[i];
        g_autoptr(Rows) rows = largest(selection, key, question->figure, question->limit, error);
        if (!rows)
            return false;
        json_t *list = json_array();
        for (int row = 1; row < rows_count(rows); row++)
            json_array_append_new(list, rows_object(rows, row));
        json_object_set_new(top, KEY_NAMES[key], list);
    }
    return true;
}

bool summary_tabulate(const Selection *selection, const SummaryQuestion *question, Table *table,
                      GError **error)
{
    if (!add_chart(selection, question, table, error))
        return false;
    return table_format(table) != FORMAT_JSON ||
           (add_period(selection, table, error) && add_previous(selection, table, error) &&
            add_rankings(selection, question, table, error));
}
