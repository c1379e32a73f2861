#include "core/storage/forecast.h"

#include <math.h>

#include "core/storage/forecast/trend.h"

#define YEAR_DAYS (12 * MONTH_DAYS)

enum {
    HORIZON_DAYS = 3653, /* ten years, which no file system outlives */
    CURVE_STEPS = 48,    /* smooth on a chart */
    CURVE_ADDITIONS = 5, /* each takes two more points, to draw its step upright */
};

/* A crossing is found to a tenth of a second, and one that close to midnight is on that day. */
static const double INSTANT = 1e-6;
/* 80% of 300 TB, in floating point, may be a little more than 240 TB. */
static const double ROUNDING = 1e-12;
/* A path bends too slowly to rise over a limit and fall back while its distance grows by this factor. */
static const double SEARCH_STRIDE = 1.5;
/* A curve goes this much further than the crossing, so that the crossing is not on the chart's edge. */
static const double CURVE_MARGIN = 1.1;
/* Growth that is assumed stops here, far above any capacity, rather than overflow. */
static const double MOST_AMOUNT = 1e60;

struct Forecast {
    const Assumptions *assumptions;
    Point last;
    double capacity; /* before any addition */
    Trend *trend;    /* NULL with assumed growth, or too little history */
    Trend *peaks;    /* of the levels before routine purges, or NULL */
    Day purge_interval;
    double surge;
    double jump_pace; /* a day, were the window's lasting jumps to recur */
    PastError past_error;
};

/* The one that tells the pace in the long run. */
static const Trend *leading_trend(const Forecast *forecast)
{
    return forecast->peaks ? forecast->peaks : forecast->trend;
}

/* Nothing compounds from zero, so that model takes what came after the last zero, if that is enough. */
static Series part_for(const Series *series, Model model)
{
    size_t first = model == MODEL_COMPOUND ? series->count : 0;
    while (first > 0 && series->points[first - 1].used > 0)
        first--;
    Series part = {series->points + first, series->count - first, series->capacity};
    return history_is_enough(part.points, part.count) ? part : *series;
}

static void fit(Forecast *forecast, const Series *series)
{
    Model model = forecast->assumptions->model;
    Series part = part_for(series, model);
    g_auto(History) history = history_of(&part);
    g_auto(History) peaks = history_peaks(&history);
    forecast->trend = trend_fit(&history, model);
    forecast->peaks = peaks.count ? trend_fit(&peaks, model) : NULL;
    forecast->purge_interval = peaks.interval;
    forecast->surge = history.surge;
    forecast->past_error = trend_past_error(leading_trend(forecast));

    Day start = trend_window_start(forecast->trend);
    for (const Sample *sample = history.samples; sample < history.samples + history.count; sample++)
        if (sample->day > start && sample->shift > 0)
            forecast->jump_pace += sample->shift / (forecast->last.day - history.samples->day);
}

Forecast *forecast_new(const Series *series, const Assumptions *assumptions)
{
    Forecast *forecast = g_new0(Forecast, 1);
    forecast->assumptions = assumptions;
    forecast->last = series->points[series->count - 1];
    forecast->capacity = series->capacity;
    if (!assumptions->has_growth && history_is_enough(series->points, series->count))
        fit(forecast, series);
    return forecast;
}

void forecast_free(Forecast *forecast)
{
    if (!forecast)
        return;
    trend_free(forecast->trend);
    trend_free(forecast->peaks);
    g_free(forecast);
}

static bool has_model(const Forecast *forecast)
{
    return forecast->trend || forecast->assumptions->has_growth;
}

/* The logarithm of a day's assumed growth. A loss of everything would have none. */
static double assumed_rate(const Forecast *forecast)
{
    return log(MAX(1 + forecast->assumptions->yearly_growth, ROUNDING)) / YEAR_DAYS;
}

/* Here and below, `days` count from as_of. */
static double amount_after(const Forecast *forecast, Path path, double days)
{
    double day = forecast->assumptions->as_of + days, elapsed = day - forecast->last.day;
    if (!forecast->trend)
        return MIN(forecast->last.used * MIN(exp(assumed_rate(forecast) * elapsed), MOST_AMOUNT),
                   MOST_AMOUNT);
    double amount = trend_at(forecast->trend, path, day);
    /* At worst the surge stays, jumps recur and purges stop. */
    if (path == PATH_HIGH)
        return amount + forecast->surge + forecast->jump_pace * elapsed;
    if (!forecast->peaks)
        return amount;
    double peak = trend_at(forecast->peaks, path, day);
    /* The peak that crosses may come a whole interval after the line through the peaks does. */
    if (path == PATH_LOW)
        peak = fmin(peak,
                    trend_at(forecast->peaks, path, MAX(day - forecast->purge_interval, forecast->last.day)));
    return MIN(amount, peak);
}

static double growth_per_month(const Forecast *forecast)
{
    if (!forecast->trend)
        return MONTH_DAYS * assumed_rate(forecast) * amount_after(forecast, PATH_EXPECTED, 0);
    return MONTH_DAYS * trend_pace(leading_trend(forecast), forecast->assumptions->as_of);
}

/* What is added to an unknown capacity leaves it unknown. */
static double capacity_after(const Forecast *forecast, double days)
{
    const Assumptions *assumptions = forecast->assumptions;
    double capacity = forecast->capacity;
    for (size_t i = 0; forecast->capacity > 0 && i < assumptions->addition_count; i++)
        if (assumptions->additions[i].day - assumptions->as_of <= days)
            capacity += assumptions->additions[i].amount;
    return MAX(capacity, 0);
}

/* Infinite if there is none. */
static double next_addition(const Forecast *forecast, double days)
{
    const Assumptions *assumptions = forecast->assumptions;
    double next = INFINITY;
    for (size_t i = 0; i < assumptions->addition_count; i++)
        if (assumptions->additions[i].day - assumptions->as_of > days)
            next = MIN(next, assumptions->additions[i].day - assumptions->as_of);
    return next;
}

static double bisect(const Forecast *forecast, Path path, double limit, double under, double over)
{
    while (over - under > INSTANT / 2) {
        double middle = (under + over) / 2;
        *(amount_after(forecast, path, middle) >= limit ? &over : &under) = middle;
    }
    return over;
}

/* Days until a path first reaches a share of the capacity; infinite beyond the horizon. */
static double crossing(const Forecast *forecast, Path path, double threshold)
{
    double from = 0, limit = -1;
    while (from < HORIZON_DAYS) {
        double before = limit;
        limit = threshold * capacity_after(forecast, from);
        if (limit != before && amount_after(forecast, path, from) >= limit)
            return from;
        double to = MIN(MIN(from * SEARCH_STRIDE + MONTH_DAYS, HORIZON_DAYS), next_addition(forecast, from));
        if (amount_after(forecast, path, to) > limit)
            return bisect(forecast, path, limit, from, to);
        from = to;
    }
    return INFINITY;
}

static json_t *real_if(bool is_known, double value)
{
    return is_known ? json_real(value) : json_null();
}

static json_t *days_if(bool is_known, double days)
{
    return is_known ? json_integer(llround(days)) : json_null();
}

/* The first day whose snapshot would show it. */
static json_t *date_after(const Forecast *forecast, double days)
{
    if (isinf(days))
        return json_null();
    return json_string(day_format(forecast->assumptions->as_of + (Day)ceil(days - INSTANT)).text);
}

static bool has_passed(const Forecast *forecast, double threshold)
{
    return forecast->capacity > 0 &&
           forecast->last.used >= threshold * capacity_after(forecast, 0) * (1 - ROUNDING);
}

/* NULL if there is one to look for. */
static const char *why_no_crossing(const Forecast *forecast, double threshold)
{
    if (forecast->capacity <= 0)
        return "no_capacity";
    if (has_passed(forecast, threshold))
        return "passed";
    return has_model(forecast) ? NULL : "too_little_history";
}

static const char *model_name(const Forecast *forecast)
{
    if (!has_model(forecast))
        return NULL;
    return forecast->trend && trend_model(leading_trend(forecast)) == MODEL_LINEAR ? "linear" : "compound";
}

json_t *forecast_row(const Forecast *forecast, double threshold)
{
    const char *state = why_no_crossing(forecast, threshold);
    double expected = INFINITY, earliest = INFINITY, latest = INFINITY;
    if (!state) {
        expected = crossing(forecast, PATH_EXPECTED, threshold);
        earliest = fmin(expected, crossing(forecast, PATH_HIGH, threshold));
        latest = isinf(expected) ? expected : fmax(expected, crossing(forecast, PATH_LOW, threshold));
        state = isinf(expected) ? "distant" : "expected";
    }
    const Trend *trend = leading_trend(forecast);
    const PastError *error = &forecast->past_error;

    json_t *row = json_object();
    json_object_set_new(row, "as_of", date_after(forecast, 0));
    json_object_set_new(row, "used", json_real(forecast->last.used));
    json_object_set_new(row, "capacity", real_if(forecast->capacity > 0, capacity_after(forecast, 0)));
    json_object_set_new(row, "growth_per_month", real_if(has_model(forecast), growth_per_month(forecast)));
    json_object_set_new(row, "model", json_text(model_name(forecast)));
    json_object_set_new(row, "window_days",
                        days_if(trend, trend ? forecast->last.day - trend_window_start(trend) : 0));
    json_object_set_new(row, "threshold", json_real(threshold));
    json_object_set_new(row, "state", json_string(state));
    json_object_set_new(row, "passed", json_boolean(has_passed(forecast, threshold)));
    json_object_set_new(row, "date", date_after(forecast, expected));
    json_object_set_new(row, "earliest", date_after(forecast, earliest));
    json_object_set_new(row, "latest", date_after(forecast, latest));
    json_object_set_new(row, "months", real_if(isfinite(expected), expected / MONTH_DAYS));
    json_object_set_new(row, "past_error", real_if(error->days > 0, error->share));
    json_object_set_new(row, "past_error_days", days_if(error->days > 0, error->days));
    return row;
}

static int curve_days(const Forecast *forecast)
{
    double full = why_no_crossing(forecast, 1) ? INFINITY : crossing(forecast, PATH_EXPECTED, 1);
    if (isinf(full))
        return (int)YEAR_DAYS;
    /* The late end of the range too, unless it would squeeze the rest into a corner. */
    double latest = fmin(crossing(forecast, PATH_LOW, 1), MIN(2 * full, HORIZON_DAYS));
    return (int)ceil(MAX(CURVE_MARGIN * latest, MONTH_DAYS));
}

static json_t *curve_point(const Forecast *forecast, int days)
{
    return json_pack("{s:o, s:f, s:f, s:f, s:o}", "day", date_after(forecast, days), "expected",
                     amount_after(forecast, PATH_EXPECTED, days), "low",
                     amount_after(forecast, PATH_LOW, days), "high", amount_after(forecast, PATH_HIGH, days),
                     "capacity", real_if(forecast->capacity > 0, capacity_after(forecast, days)));
}

json_t *forecast_curve(const Forecast *forecast)
{
    json_t *curve = json_array();
    if (!has_model(forecast))
        return curve;
    int end = curve_days(forecast), stride = (end + CURVE_STEPS - 1) / CURVE_STEPS, additions = 0;
    for (int days = 0; days < end;) {
        json_array_append_new(curve, curve_point(forecast, days));
        int next = MIN(days - days % stride + stride, end);
        double addition = additions < CURVE_ADDITIONS ? next_addition(forecast, days) : INFINITY;
        if (addition <= next)
            next = MAX((int)addition - 1, days + 1);
        additions += next == addition;
        days = next;
    }
    json_array_append_new(curve, curve_point(forecast, end));
    return curve;
}
