#include "core/base/timestamp.h"

#include <math.h>
#include <string.h>

#include "core/base/text.h"

/* Spreadsheets count days from 1899-12-30. Their numbers and epochs are far enough apart to tell. */
enum { SERIAL_OF_1970 = 25569, LAST_SERIAL = 100000 };
#define FIRST_EPOCH G_GINT64_CONSTANT(100000000)
#define LAST_EPOCH G_GINT64_CONSTANT(4294967293) /* Slurm's two values for "unset" follow */

static bool read_month_name(const char **at, gint64 *month)
{
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (gint64 i = 0; i < 12; i++) {
        if (g_ascii_strncasecmp(*at, &names[3 * i], 3) == 0) {
            while (g_ascii_isalpha(**at))
                ++*at;
            *month = i + 1;
            return true;
        }
    }
    return false;
}

static bool skip_separator(const char **at)
{
    const char *start = *at;
    while (**at == '-' || **at == '/' || **at == '.' || **at == ',' || **at == ' ')
        ++*at;
    return *at > start;
}

static TimestampStatus read_date(const char **at, DateOrder order, Day *result)
{
    gint64 first, second, third;
    bool is_named = !text_read_digits(at, &first);
    if (is_named) {
        order = DATE_ORDER_MONTH_FIRST;
        if (!read_month_name(at, &first))
            return TIMESTAMP_INVALID;
    }
    /* With dashes, 24-01-13 may well begin with its year. */
    bool year_is_last = **at != '-' || g_ascii_isalpha((*at)[1]) || is_named;
    if (**at == '.')
        order = DATE_ORDER_DAY_FIRST;
    if (!skip_separator(at))
        return TIMESTAMP_INVALID;
    if (!text_read_digits(at, &second)) {
        order = DATE_ORDER_DAY_FIRST;
        if (!read_month_name(at, &second))
            return TIMESTAMP_INVALID;
    }
    const char *last = skip_separator(at) ? *at : NULL;
    if (!last || !text_read_digits(at, &third))
        return TIMESTAMP_INVALID;
    if (first >= FIRST_YEAR)
        return day_from_date(first, second, third, result) ? TIMESTAMP_OK : TIMESTAMP_INVALID;

    if (year_is_last && *at - last == 2)
        third += third < FIRST_YEAR % 100 ? 2000 : 1900;
    bool day_first = order == DATE_ORDER_UNKNOWN ? first > 12 : order == DATE_ORDER_DAY_FIRST;
    if (!day_from_date(third, day_first ? second : first, day_first ? first : second, result))
        return TIMESTAMP_INVALID;
    bool ambiguous = order == DATE_ORDER_UNKNOWN && first <= 12 && second <= 12 && first != second;
    return ambiguous ? TIMESTAMP_NEEDS_ORDER : TIMESTAMP_OK;
}

static bool read_offset(const char **at, Timestamp *result)
{
    if (text_skip(at, 'Z')) {
        result->absolute = true;
        return true;
    }
    gint64 sign = text_skip(at, '+') ? 1 : text_skip(at, '-') ? -1 : 0;
    if (!sign)
        return true;
    const char *start = *at;
    gint64 hours, minutes = 0;
    if (!text_read_digits(at, &hours))
        return false;
    if (*at - start == 4) {
        minutes = hours % 100;
        hours /= 100;
    } else if (text_skip(at, ':') && !text_read_digits(at, &minutes)) {
        return false;
    }
    if (hours > 14 || minutes > 59)
        return false;
    result->absolute = true;
    result->seconds -= sign * (hours * HOUR_S + minutes * MINUTE_S);
    return true;
}

static bool read_time(const char **at, Timestamp *result)
{
    gint64 hour, minute, second = 0, fraction;
    if (!text_read_digits(at, &hour) || !text_skip(at, ':') || !text_read_digits(at, &minute))
        return false;
    result->has_seconds = text_skip(at, ':');
    if (result->has_seconds && !text_read_digits(at, &second))
        return false;
    if (text_skip(at, '.') && !text_read_digits(at, &fraction))
        return false;
    text_skip(at, ' ');
    char half = g_ascii_toupper(**at);
    if ((half == 'A' || half == 'P') && g_ascii_toupper((*at)[1]) == 'M' && hour <= 12) {
        hour = hour % 12 + (half == 'P' ? 12 : 0);
        *at += 2;
    }
    if (hour > 23 || minute > 59 || second > 59)
        return false;
    result->has_time = true;
    result->seconds += hour * HOUR_S + minute * MINUTE_S + second;
    return read_offset(at, result);
}

static TimestampStatus parse_number(const char *text, Timestamp *result)
{
    gint64 whole, fraction = 0;
    if (!text_read_digits(&text, &whole))
        return TIMESTAMP_INVALID;
    bool has_point = text_skip(&text, '.') || text_skip(&text, ',');
    const char *decimals = text;
    if ((has_point && !text_read_digits(&text, &fraction)) || *text)
        return TIMESTAMP_INVALID;
    if (whole >= FIRST_EPOCH && whole <= LAST_EPOCH) {
        *result = (Timestamp){whole, .absolute = true, .has_time = true, .has_seconds = true};
        return TIMESTAMP_OK;
    }
    if (whole <= SERIAL_OF_1970 || whole > LAST_SERIAL)
        return TIMESTAMP_INVALID;
    gint64 time = llround((double)fraction / pow(10, (double)(text - decimals)) * DAY_S);
    *result = (Timestamp){(whole - SERIAL_OF_1970) * DAY_S + time, .has_time = true, .has_seconds = true};
    return TIMESTAMP_OK;
}

TimestampStatus timestamp_parse(const char *text, DateOrder order, Timestamp *result)
{
    const char *at = text;
    Day day;
    TimestampStatus status = read_date(&at, order, &day);
    if (status == TIMESTAMP_INVALID)
        return parse_number(text, result);
    *result = (Timestamp){.seconds = day * DAY_S};
    if ((text_skip(&at, 'T') || skip_separator(&at)) && *at && !read_time(&at, result))
        return TIMESTAMP_INVALID;
    return *at ? TIMESTAMP_INVALID : status;
}

DateOrder timestamp_proven_order(const char *text)
{
    const char *one = text, *other = text;
    Day day;
    bool day_first = read_date(&one, DATE_ORDER_DAY_FIRST, &day) == TIMESTAMP_OK;
    bool month_first = read_date(&other, DATE_ORDER_MONTH_FIRST, &day) == TIMESTAMP_OK;
    if (day_first == month_first)
        return DATE_ORDER_UNKNOWN;
    return day_first ? DATE_ORDER_DAY_FIRST : DATE_ORDER_MONTH_FIRST;
}

bool timestamp_parse_order(const char *text, DateOrder *order, GError **error)
{
    if (!text)
        *order = DATE_ORDER_UNKNOWN;
    else if (g_ascii_strcasecmp(text, "dmy") == 0)
        *order = DATE_ORDER_DAY_FIRST;
    else if (g_ascii_strcasecmp(text, "mdy") == 0)
        *order = DATE_ORDER_MONTH_FIRST;
    else
        return fail(error, ERROR_USAGE, "unknown date order \"%s\"; use dmy or mdy", text);
    return true;
}
