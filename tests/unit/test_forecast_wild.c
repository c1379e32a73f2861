/* Whatever the series and the assumptions, a forecast has finite figures in the right order. */
#include "tests/unit/unit.h"

#include <math.h>

#include "core/storage/forecast.h"

enum { CASES = 1500, MOST_POINTS = 200, ADDITIONS = 8, START = 19000 };

#define ONE_OF(rand, ...)                                                                                    \
    ((double[]){__VA_ARGS__})[g_rand_int_range(rand, 0, G_N_ELEMENTS(((double[]){__VA_ARGS__})))]

static Series wild_series(GRand *rand, Point *points)
{
    Series series = {points, (size_t)ONE_OF(rand, 1, 2, 3, 3, 4, 4, 5, 6, 8, 12, 30, 60, MOST_POINTS), 0};
    double size = ONE_OF(rand, 3, 1e6, 1e15), used = size, wildness = ONE_OF(rand, 0, 0.05, 0.3, 1);
    double step = ONE_OF(rand, 0, 0.01, -0.01, 1), noise = ONE_OF(rand, 0, 0, 0.01, 0.5);
    int spacing = (int)ONE_OF(rand, 1, 1, 7, 30);
    Day day = START;
    for (size_t i = 0; i < series.count; i++) {
        bool is_wild = g_rand_double(rand) < wildness;
        day += is_wild ? (int)ONE_OF(rand, 1, 1, 1, 2, 40, 900) : spacing;
        used += size * (step + noise * g_rand_double_range(rand, -1, 1));
        if (is_wild)
            used = ONE_OF(rand, 0, 1, size, used, used / 2, used * 2, used * 1000);
        used = round(CLAMP(used, 0, (double)G_MAXINT64));
        points[i] = (Point){day, used};
    }
    series.capacity = ONE_OF(rand, 0, 1, used + 1, used * 1.3, used * 5, (double)G_MAXINT64);
    return series;
}

/* jansson makes no value of NaN or infinity, so a figure that is one is missing. */
static void assert_sound_row(const json_t *row)
{
    assert_int_equal(json_object_size(row), 15);
    const char *before = member_text(row, "as_of");
    static const char *const dates[] = {"earliest", "date", "latest"};
    EACH(name, dates) {
        const char *date = member_text(row, *name);
        assert_true(!date || (before && g_strcmp0(before, date) <= 0));
        before = date;
    }
    assert_int_equal(member(row, "date") != NULL, g_strcmp0(member_text(row, "state"), "expected") == 0);
}

static void assert_sound_curve(const json_t *curve, bool has_model)
{
    assert_in_range(json_array_size(curve), has_model ? 2 : 0, has_model ? 60 : 0);
    const char *before = NULL;
    size_t index;
    const json_t *point;
    json_array_foreach(curve, index, point) {
        double low = json_real_value(member(point, "low")), high = json_real_value(member(point, "high"));
        double expected = json_real_value(member(point, "expected"));
        assert_true(0 <= low && low <= expected && expected <= high);
        assert_true(g_strcmp0(before, member_text(point, "day")) < 0);
        before = member_text(point, "day");
    }
}

TEST(no_series_gives_an_unsound_forecast)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int i = 0; i < CASES; i++) {
        Point points[MOST_POINTS];
        Series series = wild_series(rand, points);
        Addition additions[ADDITIONS];
        Assumptions plan = {
            .as_of = points[series.count - 1].day + (Day)ONE_OF(rand, 0, 0, 1, 5000),
            .model = (Model)ONE_OF(rand, MODEL_AUTO, MODEL_AUTO, MODEL_LINEAR, MODEL_COMPOUND),
            .has_growth = ONE_OF(rand, 0, 0, 0, 0, 1),
            .yearly_growth = ONE_OF(rand, -1, -0.5, 0, 0.4, 1e30),
            .additions = additions,
            .addition_count = (size_t)ONE_OF(rand, 0, 0, 1, ADDITIONS),
        };
        for (int j = 0; j < ADDITIONS; j++)
            additions[j] = (Addition){plan.as_of + g_rand_int_range(rand, -30, 400),
                                      series.capacity * ONE_OF(rand, -2, 0, 0.1, 3)};

        g_autoptr(Forecast) forecast = forecast_new(&series, &plan);
        g_autoptr(json_t) row = forecast_row(forecast, ONE_OF(rand, 0.8, 1));
        g_autoptr(json_t) curve = forecast_curve(forecast);
        assert_sound_row(row);
        assert_sound_curve(curve, member(row, "model"));
    }
}

RUN_TESTS(cmocka_unit_test(no_series_gives_an_unsound_forecast))
