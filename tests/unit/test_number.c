#include "tests/unit/unit.h"

#include <string.h>

#include "core/base/number.h"

TEST(a_size_is_read_as_it_is_written)
{
    static const struct {
        const char *text;
        DecimalMark mark;
        gint64 bytes;
    } cases[] = {
        {"0", MARK_UNKNOWN, 0},
        {"132 TB", MARK_UNKNOWN, 132000000000000},
        {"1.5 TiB", MARK_UNKNOWN, 1649267441664},
        {"1,5\u00a0tib", MARK_UNKNOWN, 1649267441664},
        {"1.4PB", MARK_UNKNOWN, 1400000000000000},
        {"277.1 TB", MARK_COMMA, 277100000000000},
        {"2 kB", MARK_UNKNOWN, 2000},
        {"2KiB", MARK_UNKNOWN, 2048},
        {"1EB", MARK_UNKNOWN, 1000000000000000000},
        {"0,125 GB", MARK_UNKNOWN, 125000000},
        {"1,250 TB", MARK_COMMA, 1250000000000},
        {"1,250 TB", MARK_POINT, 1250000000000000},
        {"1.234,5 GB", MARK_UNKNOWN, 1234500000000},
        {"1 234,5 GB", MARK_UNKNOWN, 1234500000000},
        {"1.234", MARK_POINT, 1234},
        {"5,000", MARK_UNKNOWN, 5000},
        {"5.000", MARK_POINT, 5},
        {"12.00", MARK_UNKNOWN, 12},
        {"1,234,567 bytes", MARK_UNKNOWN, 1234567},
        {"1'234'567", MARK_UNKNOWN, 1234567},
        {"1\u202f234", MARK_UNKNOWN, 1234},
        {"1,32E+14", MARK_UNKNOWN, 132000000000000},
        {"1.325e14", MARK_UNKNOWN, 132500000000000},
        {"9007199254740993", MARK_UNKNOWN, 9007199254740993},
        {"18446744073709551615", MARK_UNKNOWN, G_MAXINT64},
    };
    EACH(item, cases) {
        gint64 bytes = -1;
        assert_true(number_parse_size(item->text, item->mark, &bytes, NULL));
        assert_int_equal(bytes, item->bytes);
    }
}

TEST(a_doubtful_size_is_refused_with_its_cause)
{
    static const struct {
        const char *text, *cause;
    } cases[] = {
        {"1.5T", "TB or TiB"},      {"1,250 TB", "thousands or a fraction"},
        {"1.5", "not a whole"},     {"-3", "not a size"},
        {"", "not a size"},         {"12 34", "not a size"},
        {"1.2.3 TB", "not a size"}, {"1,23,456", "not a size"},
        {"5 TBit", "not a size"},   {"TB", "not a size"},
    };
    EACH(item, cases) {
        g_autoptr(GError) error = NULL;
        assert_false(number_parse_size(item->text, MARK_UNKNOWN, &(gint64){0}, &error));
        assert_non_null(strstr(error->message, item->cause));
    }
}

TEST(a_size_is_shown_to_three_digits)
{
    static const struct {
        double bytes;
        const char *text;
    } cases[] = {{0, "0 B"},           {999, "999 B"},      {999.6e9, "1.00 TB"}, {132e12, "132 TB"},
                 {45.5e12, "45.5 TB"}, {1.4e15, "1.40 PB"}, {-9e12, "-9.00 TB"}};
    EACH(item, cases)
        assert_string_equal(number_format_size(item->bytes).text, item->text);
}

RUN_TESTS(cmocka_unit_test(a_size_is_read_as_it_is_written),
          cmocka_unit_test(a_doubtful_size_is_refused_with_its_cause),
          cmocka_unit_test(a_size_is_shown_to_three_digits))
