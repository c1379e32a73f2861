/* The shapes that real series take, each with a known pace. */
#include "tests/unit/forecast_cases.h"

#include <math.h>

static double spiked(int day)
{
    return straight(day) + (day > -60 && day < -50 ? 80 : 0);
}

static double spiked_now(int day)
{
    return straight(day) + (day > -3 ? 80 : 0);
}

static double swelled(int day)
{
    return straight(day) + MAX(0, 60 - 8 * ABS(day + 20));
}

static double scan_failed(int day)
{
    return day == -4 ? 0 : straight(day);
}

static double purged(int day)
{
    return straight(day) + (day < -2 ? 30 : 0) + (day < -200 ? 50 : 0);
}

static double slowed(int day)
{
    return day > -120 ? straight(day) : straight(-120) + (day + 120) * 0.39;
}

static double sped_up(int day)
{
    return day > -60 ? straight(day) : straight(-60) + (day + 60) * 0.05;
}

static double began_at_zero(int day)
{
    return MAX(0, 132 + day);
}

static double doubling(int day)
{
    return 132 * exp2(day / 365.25);
}

static double jumped(int day)
{
    return day < -40 ? 10 : 132;
}

static double at_quota(int day)
{
    return MIN(299, 360 + day * 0.9);
}

static double shrinking(int day)
{
    return straight(-day);
}

/* Every 30 days a purge takes all but 1 TB of what came. The next is tomorrow. */
static double sawtooth(int day)
{
    int purges_back = -day / 30;
    return 132 + 2 * (day % 30) - purges_back;
}

static double empty(G_GNUC_UNUSED int day)
{
    return 0;
}

TEST(auto_finds_the_pace_that_goes_on)
{
    static const struct {
        double (*shape)(int day);
        const char *model;
        double growth, months; /* 0 months for never */
    } cases[] = {
        {spiked, "linear", 9, 18.67},
        {spiked_now, "linear", 9, 18.67},
        {swelled, "linear", 9, 18.67},
        {scan_failed, "linear", 9, 18.67},
        {purged, "linear", 9, 18.67},
        {slowed, "linear", 9, 18.67},
        {sped_up, "linear", 9, 18.67},
        {began_at_zero, "linear", MONTH_DAYS, 168 / MONTH_DAYS},
        {doubling, "compound", 132 * G_LN2 / 12, 14.21},
        {jumped, "linear", 0, 0},
        {at_quota, "linear", 0, 0},
        {shrinking, "linear", -9, 0},
        {sawtooth, "linear", MONTH_DAYS / 30, 0},
        {empty, "linear", 0, 0},
    };
    EACH(item, cases) {
        Points made = sampled(item->shape, 365, 1);
        g_autoptr(json_t) row = row_of(&made, 300, (Assumptions){0}, 1);
        assert_near(number(row, "growth_per_month") / TB, item->growth, 0.02 * fabs(item->growth));
        assert_near(member(row, "months") ? number(row, "months") : 0, item->months, 0.02 * item->months);
        assert_text(row, "model", item->model);
    }
}

TEST(the_earliest_date_allows_for_a_spike_that_stays_and_purges_that_stop)
{
    static const struct {
        double (*shape)(int day);
        int days;
    } cases[] = {{spiked_now, 298}, {sawtooth, 84}};
    EACH(item, cases) {
        Points made = sampled(item->shape, 365, 1);
        g_autoptr(json_t) row = row_of(&made, 300, (Assumptions){0}, 1);
        assert_true(g_strcmp0(member_text(row, "earliest"), day_format(TODAY + item->days).text) <= 0);
        assert_true(g_strcmp0(member_text(row, "earliest"), day_format(TODAY + item->days * 3 / 4).text) > 0);
    }
}

TEST(a_year_like_marvins_goes_on_at_the_pace_of_its_second_half)
{
    static const double terabytes[] = {40, 51, 64, 75, 88, 98, 103, 107, 112, 116, 121, 125};
    Points made = at_month_ends(terabytes, 12);
    for (Model model = MODEL_AUTO; model <= MODEL_COMPOUND; model++) {
        g_autoptr(json_t) row = row_of(&made, 300, (Assumptions){.model = model}, 0.8);
        /* A compound curve through a straight stretch ends steeper than it. */
        assert_near(number(row, "growth_per_month") / TB, 4.5, model == MODEL_COMPOUND ? 1.5 : 0.2);
        assert_in_range(number(row, "window_days"), 150, 215);
        assert_text(row, "model", model == MODEL_COMPOUND ? "compound" : "linear");
    }
}

TEST(a_forced_model_is_kept_to)
{
    static const struct {
        double (*shape)(int day);
        Model model;
        const char *name;
    } cases[] = {
        {doubling, MODEL_LINEAR, "linear"},
        {straight, MODEL_COMPOUND, "compound"},
        {began_at_zero, MODEL_COMPOUND, "compound"},
        {empty, MODEL_COMPOUND, "linear"},
    };
    EACH(item, cases) {
        Points made = sampled(item->shape, 365, 1);
        g_autoptr(json_t) row = row_of(&made, 300, (Assumptions){.model = item->model}, 1);
        assert_text(row, "model", item->name);
    }
}

RUN_TESTS(cmocka_unit_test(auto_finds_the_pace_that_goes_on),
          cmocka_unit_test(the_earliest_date_allows_for_a_spike_that_stays_and_purges_that_stop),
          cmocka_unit_test(a_year_like_marvins_goes_on_at_the_pace_of_its_second_half),
          cmocka_unit_test(a_forced_model_is_kept_to))
