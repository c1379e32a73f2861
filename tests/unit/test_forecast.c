#include "tests/unit/forecast_cases.h"

#include <math.h>
#include <string.h>

static void assert_marvins_sums(const Points *made)
{
    g_autoptr(json_t) warning = row_of(made, 300, (Assumptions){0}, 0.8);
    g_autoptr(json_t) full = row_of(made, 300, (Assumptions){0}, 1);
    assert_near(number(warning, "months"), 108.0 / 9, 0.001);
    assert_near(number(full, "months"), 168.0 / 9, 0.001);
    assert_near(number(full, "growth_per_month") / TB, 9, 0.001);
    assert_text(warning, "date", "2024-12-31");
    assert_text(full, "date", "2025-07-22");
    assert_text(full, "model", "linear");
    assert_int_equal(number(full, "window_days"), TODAY - made->points->day);
    assert_true(member(full, "past_error") ? number(full, "past_error") < 1e-6 : made->count < 4);
}

TEST(a_straight_line_gives_the_reports_sums_however_it_is_sampled)
{
    static const int samplings[][2] = {{365, 1}, {15, 1}, {52, 7}, {4, 30}, {3, 180}};
    EACH(item, samplings) {
        Points made = sampled(straight, (*item)[0], (*item)[1]);
        assert_marvins_sums(&made);
    }
    for (int count = 3; count <= 12; count++) {
        double terabytes[12];
        for (int i = 0; i < count; i++)
            terabytes[i] = 132 - 9 * (count - 1 - i);
        Points made = at_month_ends(terabytes, count);
        assert_marvins_sums(&made);
        for (int i = 0; i < count; i++)
            made.points[i].used = straight(made.points[i].day - TODAY) * TB;
        assert_marvins_sums(&made);
    }
}

TEST(assumed_growth_needs_one_point_and_has_no_range)
{
    Points made = {{{TODAY, 0.9 * 277.1 * TB}}, 1};
    Addition addition = {TODAY, 1400 * TB};
    Assumptions plan = {
        .has_growth = true, .yearly_growth = 0.4, .additions = &addition, .addition_count = 1};
    g_autoptr(json_t) row = row_of(&made, 277.1, plan, 0.8);
    assert_near(number(row, "months") / 12, 5.0, 0.005);
    assert_near(number(row, "capacity") / TB, 1677.1, 0.001);
    assert_near(number(row, "growth_per_month") / TB, 249.39 * log(1.4) / 12, 0.001);
    assert_text(row, "model", "compound");
    assert_text(row, "earliest", member_text(row, "date"));
    assert_text(row, "latest", member_text(row, "date"));
    assert_null(member(row, "past_error"));
}

TEST(time_counts_from_as_of_and_capacity_grows_by_steps)
{
    static const struct {
        int as_of;
        Addition additions[2];
        double capacity, months;
    } cases[] = {
        {0, {{TODAY - 5, 90 * TB}}, 390, 258.0 / 9},
        {0, {{TODAY + 568, 90 * TB}}, 300, 258.0 / 9},
        {0, {{TODAY + 569, 90 * TB}}, 300, 168.0 / 9}, /* a day too late */
        {0, {{TODAY + 800, 90 * TB}, {TODAY + 100, 90 * TB}}, 300, 348.0 / 9},
        {0, {{TODAY + 487, -100 * TB}}, 300, 16},
        {487, {{TODAY + 100, 90 * TB}}, 390, 258.0 / 9 - 16},
        {600, {{0}}, 300, 0},
    };
    Points made = sampled(straight, 100, 1);
    EACH(item, cases) {
        Assumptions plan = {.as_of = TODAY + item->as_of, .additions = item->additions, .addition_count = 2};
        g_autoptr(json_t) row = row_of(&made, 300, plan, 1);
        assert_near(number(row, "capacity") / TB, item->capacity, 0.001);
        assert_near(number(row, "months"), item->months, 0.001);
        assert_text(row, "state", "expected");
    }
}

TEST(a_row_without_a_date_says_why)
{
    static const struct {
        int count, spacing;
        double capacity;
        const char *state;
        bool has_model, has_earliest;
    } cases[] = {
        {1, 1, 300, "too_little_history", false, false},
        {2, 90, 300, "too_little_history", false, false},
        {14, 1, 300, "too_little_history", false, false},
        {1, 1, 165, "passed", false, false},
        {90, 1, 165, "passed", true, false},
        {90, 1, 0, "no_capacity", true, false},
        {90, 1, 1540, "distant", true, true},
        {90, 1, 3000, "distant", true, false},
    };
    EACH(item, cases) {
        Points made = sampled(straight, item->count, item->spacing);
        g_autoptr(json_t) row = row_of(&made, item->capacity, (Assumptions){0}, 0.8);
        assert_int_equal(json_object_size(row), 15);
        assert_text(row, "state", item->state);
        assert_int_equal(member_is_true(row, "passed"), strcmp(item->state, "passed") == 0);
        assert_true(!member(row, "date") && !member(row, "latest") && !member(row, "months"));
        assert_int_equal(member(row, "earliest") != NULL, item->has_earliest);
        assert_int_equal(member(row, "model") != NULL, item->has_model);
        assert_int_equal(member(row, "growth_per_month") != NULL, item->has_model);
    }
}

TEST(the_curve_agrees_with_the_row)
{
    static const char *const paths[][2] = {{"expected", "date"}, {"high", "earliest"}, {"low", "latest"}};
    Points made = sampled(straight, 365, 1);
    made.points[made.count - 1].used += 80 * TB;
    Series series = {made.points, made.count, 300 * TB};
    Addition addition = {TODAY + 100, 90 * TB};
    Assumptions plan = {.as_of = TODAY + 3, .additions = &addition, .addition_count = 1};
    g_autoptr(Forecast) forecast = forecast_new(&series, &plan);
    g_autoptr(json_t) row = forecast_row(forecast, 1);
    g_autoptr(json_t) curve = forecast_curve(forecast);
    assert_in_range(json_array_size(curve), 30, 60);
    assert_text(json_array_get(curve, 0), "day", "2024-01-03");

    size_t index, beside_the_step = 0;
    const json_t *point;
    json_array_foreach(curve, index, point) {
        const char *day = member_text(point, "day");
        assert_near(number(point, "capacity") / TB, strcmp(day, "2024-04-09") < 0 ? 300 : 390, 0.001);
        beside_the_step += strcmp(day, "2024-04-08") == 0 || strcmp(day, "2024-04-09") == 0;
        EACH(path, paths) {
            bool is_over = number(point, (*path)[0]) >= number(point, "capacity");
            assert_int_equal(is_over, g_strcmp0(day, member_text(row, (*path)[1])) >= 0);
            assert_true(is_over || index + 1 < json_array_size(curve));
        }
    }
    assert_int_equal(beside_the_step, 2);
}

RUN_TESTS(cmocka_unit_test(a_straight_line_gives_the_reports_sums_however_it_is_sampled),
          cmocka_unit_test(assumed_growth_needs_one_point_and_has_no_range),
          cmocka_unit_test(time_counts_from_as_of_and_capacity_grows_by_steps),
          cmocka_unit_test(a_row_without_a_date_says_why), cmocka_unit_test(the_curve_agrees_with_the_row))
