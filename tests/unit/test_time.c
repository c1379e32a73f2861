#include "tests/unit/unit.h"

#include "core/base/period.h"
#include "core/base/timestamp.h"
#include "core/base/zone.h"

/* 2024-05-06T10:00:00 */
#define TEN G_GINT64_CONSTANT(1714989600)

TEST(every_spelling_of_a_time_is_the_same_time)
{
    static const char *const cases[] = {
        "2024-05-06T10:00:00", "2024-05-06 10:00:00",  "2024-05-06T10:00:00Z", "2024-05-06T12:00:00+02:00",
        "1714989600",          "2024/05/06 10:00",     "6.5.2024 10:00:00",    "06/05/2024 10:00",
        "6 May 2024 10:00",    "May 6, 2024 10:00 AM", "6/5/24 10:00",         "06-May-24 10:00",
    };
    EACH(text, cases) {
        Timestamp time;
        assert_int_equal(timestamp_parse(*text, DATE_ORDER_DAY_FIRST, &time), TIMESTAMP_OK);
        assert_int_equal(time.seconds, TEN);
    }
}

TEST(what_is_no_time_is_refused)
{
    static const char *const cases[] = {"",
                                        "soon",
                                        "2023-02-29T10:00:00",
                                        "2024-05-06T24:30:00",
                                        "05-06T10:00",
                                        "2024-05-06Tnoon",
                                        "9999-01-01",
                                        "24-01-13",
                                        "6 May 10:00"};
    Timestamp time;
    EACH(text, cases)
        assert_int_equal(timestamp_parse(*text, DATE_ORDER_DAY_FIRST, &time), TIMESTAMP_INVALID);
}

TEST(the_order_of_day_and_month_is_never_guessed)
{
    Timestamp time;
    assert_int_equal(timestamp_parse("06/05/2024", DATE_ORDER_UNKNOWN, &time), TIMESTAMP_NEEDS_ORDER);
    assert_int_equal(timestamp_proven_order("06/05/2024"), DATE_ORDER_UNKNOWN);
    assert_int_equal(timestamp_proven_order("13/05/2024"), DATE_ORDER_DAY_FIRST);
    assert_int_equal(timestamp_proven_order("05/13/2024"), DATE_ORDER_MONTH_FIRST);
}

TEST(a_period_and_the_one_before_it)
{
    static const struct {
        const char *name, *from, *to, *first, *before_from, *before_to;
    } cases[] = {
        {"2024", NULL, NULL, "2024-01-01", "2023-01-01", "2023-12-31"},
        {"2024-h2", NULL, NULL, "2024-07-01", "2024-01-01", "2024-06-30"},
        {"2024-Q1", NULL, NULL, "2024-01-01", "2023-10-01", "2023-12-31"},
        {"2024-03", NULL, NULL, "2024-03-01", "2024-02-01", "2024-02-29"},
        {NULL, "2024-03-02", "2024-03-04", "2024-03-02", "2024-02-28", "2024-03-01"},
    };
    EACH(item, cases) {
        Period period, before;
        assert_true(period_parse(item->from, item->to, item->name, &period, NULL));
        assert_true(period_before(&period, &before));
        assert_string_equal(day_format(period.from).text, item->first);
        assert_string_equal(day_format(before.from).text, item->before_from);
        assert_string_equal(day_format(before.to).text, item->before_to);
    }
}

/* São Paulo changed its clocks at midnight, Lord Howe does by half an hour, and Apia skipped a day. */
TEST(days_and_wall_clocks_agree_with_glib_in_awkward_zones)
{
    static const char *const zones[] = {"Europe/Prague", "America/Sao_Paulo", "Australia/Lord_Howe",
                                        "Pacific/Apia"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    EACH(name, zones) {
        g_autoptr(Zone) zone = zone_new(*name, NULL);
        g_autoptr(GTimeZone) rules = g_time_zone_new(*name);
        for (int i = 0; i < 50000; i++) {
            gint64 instant = g_rand_int_range(random, 1262304000, 1767225600);
            g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(instant);
            g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, rules);
            gint64 wall = instant + g_date_time_get_utc_offset(local) / G_USEC_PER_SEC;
            Instants meant = zone_instants(zone, wall);
            assert_int_equal(zone_day(zone, instant), wall / DAY_S);
            assert_true(meant.first == instant || meant.second == instant);
        }
    }
}

RUN_TESTS(cmocka_unit_test(every_spelling_of_a_time_is_the_same_time),
          cmocka_unit_test(what_is_no_time_is_refused),
          cmocka_unit_test(the_order_of_day_and_month_is_never_guessed),
          cmocka_unit_test(a_period_and_the_one_before_it),
          cmocka_unit_test(days_and_wall_clocks_agree_with_glib_in_awkward_zones))
