#include "core/parse/quantity.h"

#include <math.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/text.h"

/* Fits a gint64, with room to round. */
#define LARGEST 9e18

const char *quantity_read(const char *text, double unit, double *amount)
{
    static const char suffixes[] = "KMGTP";
    const char *at = text;
    gint64 whole;
    if (!g_ascii_isdigit(*at))
        return NULL;
    if (text_read_digits(&at, &whole) && *at != '.' && *at != 'e' && *at != 'E') {
        *amount = (double)whole;
    } else {
        char *end;
        *amount = g_ascii_strtod(text, &end);
        at = end;
    }
    const char *suffix = *at ? strchr(suffixes, g_ascii_toupper(*at)) : NULL;
    *amount *= suffix ? ldexp(1, 10 * (int)(suffix - suffixes + 1)) : unit;
    return suffix ? at + 1 : at;
}

gint64 quantity_round(double amount, double unit)
{
    return amount / unit < LARGEST ? llround(amount / unit) : -1;
}

bool quantity_parse_count(const char *text, gint64 *count)
{
    double amount;
    const char *end = quantity_read(text, 1, &amount);
    if (!end || *end || amount > G_MAXUINT32 || (amount != floor(amount) && g_ascii_isdigit(end[-1])))
        return false;
    *count = llround(amount);
    return true;
}

bool quantity_parse_duration(const char *text, gint64 *milliseconds)
{
    gint64 days = 0, hours = 0, minutes, seconds, next;
    if (!text_read_digits(&text, &minutes))
        return false;
    bool has_days = text_skip(&text, '-');
    if (has_days) {
        days = minutes;
        if (!text_read_digits(&text, &minutes))
            return false;
    }
    if (!text_skip(&text, ':') || !text_read_digits(&text, &seconds))
        return false;
    if (text_skip(&text, ':')) {
        if (!text_read_digits(&text, &next) || seconds > 59)
            return false;
        hours = minutes;
        minutes = seconds;
        seconds = next;
    } else if (has_days) {
        return false;
    }
    if (days > G_MAXINT32 || hours > G_MAXINT32 || minutes > 59 || seconds > 59)
        return false;
    *milliseconds = (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
    if (text_skip(&text, '.') || text_skip(&text, ','))
        for (gint64 place = 100; g_ascii_isdigit(*text); place /= 10)
            *milliseconds += place * (*text++ - '0');
    return !*text;
}

bool quantity_parse_time_limit(const char *text, gint64 *seconds)
{
    static const gint64 units[] = {HOUR_S, MINUTE_S, 1};
    gint64 days = 0, parts[G_N_ELEMENTS(units)];
    size_t count = 0;
    if (g_ascii_strcasecmp(text, "UNLIMITED") == 0 || g_ascii_strcasecmp(text, "INFINITE") == 0)
        text = "0";
    bool has_days = strchr(text, '-') != NULL;
    if (has_days && !(text_read_digits(&text, &days) && days <= G_MAXINT32 && text_skip(&text, '-')))
        return false;
    do {
        if (!text_read_digits(&text, &parts[count]) || parts[count] > G_MAXINT32)
            return false;
    } while (++count < G_N_ELEMENTS(units) && text_skip(&text, ':'));
    size_t first_unit = has_days || count == G_N_ELEMENTS(units) ? 0 : 1;
    gint64 sum = days * DAY_S;
    for (size_t i = 0; i < count; i++)
        sum += parts[i] * units[first_unit + i];
    *seconds = sum ? (sum + MINUTE_S - 1) / MINUTE_S * MINUTE_S : G_MAXINT32;
    return !*text && *seconds <= G_MAXINT32;
}
