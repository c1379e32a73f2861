#include "core/storage/filesystems.h"

#include "core/storage/rankings.h"
#include "core/storage/timeline.h"

enum { YEAR_DAYS = 365 };

static const char *const COLUMNS[] = {"filesystem",
                                      "measure",
                                      "day",
                                      "~used",
                                      "~capacity",
                                      "share",
                                      "~peak",
                                      "-peak_day",
                                      "~growth_per_month",
                                      "-growth_from",
                                      "~previous_growth_per_month",
                                      "full_on",
                                      NULL};

/* From the snapshot that the period started with to its last. `base` gets the former. */
static json_t *growth_in(const Timeline *timeline, const Period *period, const Point **base)
{
    const Point *last = NULL;
    Day too_early = period->from - 1 - (period->to - period->from + 1) / 2;
    *base = NULL;
    for (guint i = 0; i < timeline->points->len; i++) {
        const Point *point = &g_array_index(timeline->points, Point, i);
        if (point->day >= too_early && point->day <= period->to && (point->day < period->from || !*base))
            *base = point;
        if (point->day >= period->from && point->day <= period->to)
            last = point;
    }
    if (!last || !*base || last == *base) {
        *base = NULL;
        return json_null();
    }
    return json_real((last->used - (*base)->used) * MONTH_DAYS / (last->day - (*base)->day));
}

static const Point *peak_in(const Timeline *timeline, const Period *period)
{
    const Point *peak = timeline_last(timeline);
    for (guint i = timeline->points->len; i-- > 0;) {
        const Point *point = &g_array_index(timeline->points, Point, i);
        if (point->day >= period->from && point->used > peak->used)
            peak = point;
    }
    return peak;
}

static json_t *describe(const Timeline *timeline, Period period, bool with_history)
{
    const Point *last = timeline_last(timeline), *base, *unused;
    Period before;
    period.to = period.has_to ? period.to : last->day;
    period.from = period.has_from ? period.from : MIN(period.to, last->day) - YEAR_DAYS + 1;
    period.has_from = period.has_to = true;
    const Point *peak = peak_in(timeline, &period);
    json_t *growth = growth_in(timeline, &period, &base);
    json_t *row =
        json_pack("{s:s, s:s, s:s, s:o, s:o, s:o, s:o, s:s, s:o, s:o, s:o}", "filesystem",
                  timeline->filesystem, "measure", measure_name(timeline->measure), "day",
                  day_format(last->day).text, "used", json_amount(last->used), "capacity",
                  timeline->capacity > 0 ? json_amount(timeline->capacity) : json_null(), "share",
                  json_ratio(last->used, timeline->capacity), "peak", json_amount(peak->used), "peak_day",
                  day_format(peak->day).text, "growth_per_month", growth, "growth_from",
                  json_text(base ? day_format(base->day).text : NULL), "previous_growth_per_month",
                  period.from >= 0 && period_before(&period, &before) ? growth_in(timeline, &before, &unused)
                                                                      : json_null());
    timeline_describe(timeline, with_history, period.from, row);
    return row;
}

json_t *filesystems_list(const Holdings *holdings, const Selection *selection, bool with_history,
                         GError **error)
{
    const Period *period = &selection->filter.period;
    const Selection all_past = selection_up_to_end(selection);
    g_autoptr(GPtrArray) timelines = timelines_load(holdings, &all_past, VIEW_WHOLE, error);
    json_t *rows = timelines ? json_array() : NULL;
    for (guint i = 0; timelines && i < timelines->len; i++)
        if (!period->has_from || timeline_last(timelines->pdata[i])->day >= period->from)
            json_array_append_new(rows, describe(timelines->pdata[i], *period, with_history));
    return rows;
}

bool filesystems_tabulate(const Holdings *holdings, const Selection *selection, bool with_history,
                          bool with_rankings, Table *table, GError **error)
{
    if (with_rankings && !holdings->scope->admin)
        return fail(error, ERROR_FORBIDDEN, "only admins may see the rankings of a file system");
    g_autoptr(json_t) rows = filesystems_list(holdings, selection, with_history, error);
    if (!rows)
        return false;
    table_add_columns(table, COLUMNS);
    table_add_rows(table, rows);
    if (json_array_size(rows) == 0)
        table_add_footnote(table, "No file system has a snapshot; quipu import storage brings them");
    return !with_rankings || rankings_tabulate(holdings, selection, table, error);
}
