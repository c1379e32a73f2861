/* Small series to forecast, in terabytes, and ways to check the rows. */
#pragma once

#include "tests/unit/unit.h"

#include "core/storage/forecast.h"

#define TB 1e12

enum {
    TODAY = 19722, /* 2023-12-31 */
    MOST_POINTS = 400,
};

typedef struct {
    Point points[MOST_POINTS];
    size_t count;
} Points;

static inline Points at_month_ends(const double *terabytes, int count)
{
    Points made = {.count = (size_t)count};
    for (int i = 0; i < count; i++) {
        int next = 13 - count + i;
        assert_true(day_from_date(2023 + next / 12, next % 12 + 1, 1, &made.points[i].day));
        made.points[i] = (Point){made.points[i].day - 1, terabytes[i] * TB};
    }
    return made;
}

/* A shape gives terabytes for a day, which is 0 for today and negative before. */
static inline Points sampled(double (*shape)(int day), int count, int spacing)
{
    Points made = {.count = (size_t)count};
    for (int i = 0, day = (1 - count) * spacing; i < count; i++, day += spacing)
        made.points[i] = (Point){TODAY + day, shape(day) * TB};
    return made;
}

static inline json_t *row_of(const Points *made, double capacity, Assumptions assumptions, double threshold)
{
    Series series = {made->points, made->count, capacity * TB};
    assumptions.as_of = assumptions.as_of ? assumptions.as_of : TODAY;
    g_autoptr(Forecast) forecast = forecast_new(&series, &assumptions);
    return forecast_row(forecast, threshold);
}

static inline double number(const json_t *row, const char *name)
{
    assert_non_null(member(row, name));
    return json_number_value(member(row, name));
}

#define assert_near(value, wanted, within) assert_float_equal((value), (wanted), (within))

static inline void assert_text(const json_t *row, const char *name, const char *wanted)
{
    const char *text = member_text(row, name);
    assert_string_equal(text ? text : "null", wanted ? wanted : "null");
}

static inline double straight(int day)
{
    return 132 + 9 * day / MONTH_DAYS;
}
