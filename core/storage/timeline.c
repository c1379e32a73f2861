#include "core/storage/timeline.h"

#include <string.h>

/* A year of days. */
enum { CHART_POINTS = 366 };

/* Each day is a read for each owner, and what somebody stored two years ago says little. */
enum { OWNER_HISTORY_DAYS = 366 };

static const double THRESHOLDS[] = {0.8, 1};

Timeline *timeline_new(const char *filesystem, Measure measure)
{
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){g_strdup(filesystem), measure, .points = g_array_new(FALSE, FALSE, sizeof(Point))};
    return timeline;
}

void timeline_free(void *timeline)
{
    g_free(((Timeline *)timeline)->filesystem);
    g_free(((Timeline *)timeline)->holder);
    g_array_unref(((Timeline *)timeline)->points);
    g_free(timeline);
}

Timeline *timelines_find(const GPtrArray *timelines, const char *filesystem, Measure measure)
{
    for (guint i = timelines->len; i-- > 0;) {
        Timeline *timeline = timelines->pdata[i];
        if (timeline->measure == measure && strcmp(timeline->filesystem, filesystem) == 0)
            return timeline;
    }
    return NULL;
}

GPtrArray *timelines_of_capacity(const Holdings *holdings, const Selection *selection, GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, VIEW_WHOLE, "storage_capacities");
    g_autoptr(Rows) rows = query_rows(query, holdings->db, error);
    GPtrArray *timelines = rows ? g_ptr_array_new_with_free_func(timeline_free) : NULL;
    for (int row = 0; rows && row < rows_count(rows); row++) {
        Timeline *timeline = timeline_new(rows_text(rows, row, 0), rows_int(rows, row, 1, 0));
        timeline->capacity = (double)rows_int(rows, row, 2, 0);
        g_ptr_array_add(timelines, timeline);
    }
    return timelines;
}

double timelines_capacity(const GPtrArray *timelines, const char *filesystem, Measure measure)
{
    const Timeline *timeline = timelines_find(timelines, filesystem, measure);
    return timeline ? timeline->capacity : 0;
}

int timeline_span(const Selection *selection, View view)
{
    bool all = view == VIEW_WHOLE || selection->filter.period.has_from;
    return all ? 366 * (LAST_YEAR - FIRST_YEAR + 1) : OWNER_HISTORY_DAYS;
}

GPtrArray *timelines_load(const Holdings *holdings, const Selection *selection, View view, GError **error)
{
    g_autoptr(Query) query = holdings_query(holdings, selection, view, "storage_series");
    query_int(query, "span", timeline_span(selection, view));
    g_autoptr(Rows) rows = query_binary_rows(query, holdings->db, error);
    g_autoptr(GPtrArray) capacities = rows ? timelines_of_capacity(holdings, selection, error) : NULL;
    if (!capacities)
        return NULL;
    GPtrArray *timelines = g_ptr_array_new_with_free_func(timeline_free);
    Timeline *timeline = NULL;
    for (int row = 0; row < rows_count(rows); row++) {
        const char *filesystem = rows_text(rows, row, 0);
        Measure measure = rows_int(rows, row, 1, 0);
        if (!timeline || timeline->measure != measure || strcmp(timeline->filesystem, filesystem) != 0) {
            timeline = timeline_new(filesystem, measure);
            timeline->capacity = view == VIEW_WHOLE ? timelines_capacity(capacities, filesystem, measure) : 0;
            g_ptr_array_add(timelines, timeline);
        }
        Point point = {(Day)rows_int(rows, row, 2, 0), (double)rows_int(rows, row, 3, 0)};
        g_array_append_val(timeline->points, point);
    }
    return timelines;
}

json_t *timeline_forecast(const Timeline *timeline, const Assumptions *assumptions, json_t **curve)
{
    const Series series = {&g_array_index(timeline->points, Point, 0), timeline->points->len,
                           timeline->capacity};
    g_autoptr(Forecast) forecast = forecast_new(&series, assumptions);
    json_t *rows = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(THRESHOLDS); i++)
        json_array_append_new(rows, forecast_row(forecast, THRESHOLDS[i]));
    if (curve)
        *curve = forecast_curve(forecast);
    return rows;
}

json_t *timeline_chart(const Timeline *timeline, Day first)
{
    const Point *points = (const Point *)(void *)timeline->points->data;
    guint end = timeline->points->len, start = 0;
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

void timeline_describe(const Timeline *timeline, bool with_chart, Day first, json_t *row)
{
    json_t *curve = NULL, *forecast;
    if (timeline->points->len)
        forecast = timeline_forecast(timeline, &(Assumptions){.as_of = timeline_last(timeline)->day},
                                     with_chart ? &curve : NULL);
    else
        forecast = json_array();
    json_object_set_new(row, "full_on", member_ref(json_array_get(forecast, 1), "date"));
    json_object_set_new(row, "forecast", forecast);
    if (with_chart) {
        json_object_set_new(row, "history", timeline_chart(timeline, first));
        json_object_set_new(row, "curve", curve ? curve : json_array());
    }
}
