#include "core/base/period.h"

#include "core/base/text.h"
#include "core/base/timestamp.h"

/* `month` counts from January of year 0. */
static bool from_months(gint64 month, gint64 count, Period *period)
{
    gint64 next = month + count;
    *period = (Period){.has_from = true, .has_to = true};
    if (!day_from_date(month / 12, month % 12 + 1, 1, &period->from) ||
        !day_from_date(next / 12, next % 12 + 1, 1, &period->to))
        return false;
    period->to--;
    return true;
}

static bool parse_name(const char *at, Period *period)
{
    gint64 year, months = 12, index = 1;
    if (!text_read_digits(&at, &year) || year > LAST_YEAR)
        return false;
    if (text_skip(&at, '-')) {
        char unit = g_ascii_toupper(*at);
        months = unit == 'H' ? 6 : unit == 'Q' ? 3 : 1;
        at += months > 1;
        if (!text_read_digits(&at, &index) || index < 1 || index > 12 / months)
            return false;
    }
    return !*at && from_months(year * 12 + (index - 1) * months, months, period);
}

bool period_parse_day(const char *option, const char *text, Day *day, GError **error)
{
    Timestamp time;
    if (timestamp_parse(text, DATE_ORDER_UNKNOWN, &time) != TIMESTAMP_OK || time.has_time)
        return fail(error, ERROR_USAGE, "%s: \"%s\" is not a day from %d to %d; write it as 2023-10-27",
                    option, text, FIRST_YEAR, LAST_YEAR);
    *day = (Day)(time.seconds / DAY_S);
    return true;
}

bool member_day(const json_t *object, const char *name, Day *day)
{
    return member(object, name) && period_parse_day(name, member_text(object, name), day, NULL);
}

bool period_parse(const char *from, const char *to, const char *name, Period *period, GError **error)
{
    if (name && (from || to))
        return fail(error, ERROR_USAGE, "give either period, or from and to, but not both");
    if (name)
        return parse_name(name, period) ||
               fail(error, ERROR_USAGE, "period: \"%s\" is not like 2023, 2023-H1, 2023-Q2 or 2023-10", name);

    *period = (Period){.has_from = from != NULL, .has_to = to != NULL};
    if ((from && !period_parse_day("from", from, &period->from, error)) ||
        (to && !period_parse_day("to", to, &period->to, error)))
        return false;
    if (from && to && period->to < period->from)
        return fail(error, ERROR_USAGE, "the period ends (%s) before it begins (%s)", to, from);
    return true;
}

bool period_before(const Period *period, Period *before)
{
    if (!period->has_from || !period->has_to)
        return false;
    Date first = day_to_date(period->from), next = day_to_date(period->to + 1);
    if (first.day == 1 && next.day == 1) {
        int months = (next.year - first.year) * 12 + next.month - first.month;
        return from_months(first.year * 12 + first.month - 1 - months, months, before);
    }
    *before = (Period){true, true, period->from - (period->to - period->from + 1), period->from - 1};
    return before->from >= 0;
}
