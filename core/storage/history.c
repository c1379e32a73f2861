#include "core/storage/history.h"

#include <string.h>

/* A year of days. */
enum { CHART_POINTS = 366 };

static const double THRESHOLDS[] = {0.8, 1};

History *history_new(const char *filesystem, Measure measure)
{
    History *history = g_new(History, 1);
    *history = (History){g_strdup(filesystem), measure, .points = g_array_new(FALSE, FALSE, sizeof(Point))};
    return history;
}

void history_free(void *history)
{
    g_free(((History *)history)->filesystem);
    g_array_unref(((History *)history)->points);
    g_free(history);
}

History *histories_find(const GPtrArray *histories, const char *filesystem, Measure measure)
{
    for (guint i = histories->len; i-- > 0;) {
        History *history = histories->pdata[i];
        if (history->measure == measure && strcmp(history->filesystem, filesystem) == 0)
            return history;
    }
    return NULL;
}

GPtrArray *histories_of_capacity(const Holdings *holdings, const Selection *selection, View view,
                                 GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, view,
                                            view == VIEW_WHOLE ? "storage_capacities" : "storage_limits");
    query_add(query, "of_user", view == VIEW_USERS ? "true" : "false");
    g_autoptr(Rows) rows = query_rows(query, holdings->db, error);
    GPtrArray *histories = rows ? g_ptr_array_new_with_free_func(history_free) : NULL;
    for (int row = 0; rows && row < rows_count(rows); row++) {
        History *history = history_new(rows_text(rows, row, 0), rows_int(rows, row, 1, 0));
        history->capacity = (double)rows_int(rows, row, 2, 0);
        g_ptr_array_add(histories, history);
    }
    return histories;
}

double histories_capacity(const GPtrArray *histories, const char *filesystem, Measure measure)
{
    const History *history = histories_find(histories, filesystem, measure);
    return history ? history->capacity : 0;
}

GPtrArray *histories_load(const Holdings *holdings, const Selection *selection, View view, GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, view, "storage_series");
    bool all = view == VIEW_WHOLE || selection->filter.period.has_from;
    query_int(query, "span", all ? 366 * (LAST_YEAR - FIRST_YEAR + 1) : OWNER_HISTORY_DAYS);
    g_autoptr(Rows) rows = query_binary_rows(query, holdings->db, error);
    g_autoptr(GPtrArray) capacities = rows ? histories_of_capacity(holdings, selection, view, error) : NULL;
    if (!capacities)
        return NULL;
    GPtrArray *histories = g_ptr_array_new_with_free_func(history_free);
    History *history = NULL;
    for (int row = 0; row < rows_count(rows); row++) {
        const char *filesystem = rows_text(rows, row, 0);
        Measure measure = rows_int(rows, row, 1, 0);
        if (!history || history->measure != measure || strcmp(history->filesystem, filesystem) != 0) {
            history = history_new(filesystem, measure);
            history->capacity = histories_capacity(capacities, filesystem, measure);
            g_ptr_array_add(histories, history);
        }
        Point point = {(Day)rows_int(rows, row, 2, 0), (double)rows_int(rows, row, 3, 0)};
        g_array_append_val(history->points, point);
    }
    return histories;
}

json_t *history_forecast(const History *history, const Assumptions *assumptions, json_t **curve)
{
    const Series series = {&g_array_index(history->points, Point, 0), history->points->len,
                           history->capacity};
    g_autoptr(Forecast) forecast = forecast_new(&series, assumptions);
    json_t *rows = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(THRESHOLDS); i++)
        json_array_append_new(rows, forecast_row(forecast, THRESHOLDS[i]));
    if (curve)
        *curve = forecast_curve(forecast);
    return rows;
}

json_t *history_chart(const History *history, Day first)
{
    const Point *points = (const Point *)(void *)history->points->data;
    guint end = history->points->len, start = 0;
    while (start < end && points[start].day < first)
        start++;
    guint peak = start, stride = (end - start + CHART_POINTS - 1) / CHART_POINTS;
    for (guint i = start; i < end; i++)
        peak = points[i].used > points[peak].used ? i : peak;
    json_t *chart = json_array();
    for (guint i = start; i < end; i++)
        if (i == peak || (end - 1 - i) % stride == 0)
            json_array_append_new(chart, json_pack("{s:s, s:f}", "day", day_format(points[i].day).text,
                                                   "used", points[i].used));
    return chart;
}

void history_describe(const History *history, bool with_chart, Day first, json_t *row)
{
    json_t *curve = NULL, *forecast;
    if (history->points->len)
        forecast = history_forecast(history, &(Assumptions){.as_of = history_last(history)->day},
                                    with_chart ? &curve : NULL);
    else
        forecast = json_array();
    json_object_set_new(row, "full_on", member_ref(json_array_get(forecast, 1), "date"));
    json_object_set_new(row, "forecast", forecast);
    if (with_chart) {
        json_object_set_new(row, "history", history_chart(history, first));
        json_object_set_new(row, "curve", curve ? curve : json_array());
    }
}
