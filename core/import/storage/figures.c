#include "core/import/storage/figures.h"

#include <string.h>

#include "core/base/number.h"
#include "core/base/text.h"

/* 2199, after which no date is believed. */
#define LAST_INSTANT (DAY_S * 365 * (LAST_YEAR - FIRST_YEAR))

static bool is_blank(const char *text)
{
    return !text || g_strv_contains((const char *const[]){"", "-", "?", "unlimited", "∞", NULL}, text);
}

static bool read_bare(const char *text, Unit unit, gint64 *value, GError **error)
{
    if (!number_parse_count(text, MARK_UNKNOWN, value, error))
        return false;
    if (*value && !unit.bytes)
        return fail(
            error, ERROR_USAGE,
            "it does not say what %s counts; say it with --unit KiB, B, 512B or another, or --unit files",
            text);
    *value = *value && *value > G_MAXINT64 / unit.bytes ? G_MAXINT64 : *value * unit.bytes;
    return true;
}

bool figure_read(const char *text, Unit unit, gint64 *value, GError **error)
{
    *value = NOT_GIVEN;
    if (is_blank(text))
        return true;
    size_t length = strlen(text);
    if (length == 1 || !g_ascii_isalpha(text[length - 1]))
        return read_bare(text, unit, value, error);
    bool is_letter = g_ascii_isdigit(text[length - 2]) && strchr("kKmMgGtTpPE", text[length - 1]);
    if (is_letter && !unit.base)
        return fail(
            error, ERROR_USAGE,
            "%s could be in powers of 1024 or of 1000; add --unit KiB if it was made with -h, or --unit "
            "kB if with -H or --si. Exact figures need neither",
            text);
    bool lacks_b = is_letter || text[length - 1] == 'i';
    g_autofree char *size =
        g_strconcat(text, is_letter && unit.base == 1024 ? "i" : "", lacks_b ? "B" : "", NULL);
    return number_parse_size(size, MARK_POINT, value, NULL) ||
           fail(error, ERROR_INPUT, "\"%s\" is not a size or a count", text);
}

static bool read_time_left(const char *text, gint64 *seconds)
{
    static const char LETTERS[] = "wdhms";
    static const gint64 LENGTHS[] = {7 * DAY_S, DAY_S, HOUR_S, MINUTE_S, 1};
    *seconds = 0;
    for (gint64 count, minutes; *text; text += strspn(text, "abcdefghijklmnopqrstuvwxyz")) {
        if (!text_read_digits(&text, &count) || count > G_MAXINT32)
            return false;
        if (text_skip(&text, ':')) {
            bool is_clock = text_read_digits(&text, &minutes) && minutes < 60 && !*text;
            *seconds += is_clock ? count * HOUR_S + minutes * MINUTE_S : 0;
            return is_clock;
        }
        text_skip(&text, ' ');
        const char *letter = *text ? strchr(LETTERS, *text) : NULL;
        if (!letter || *seconds > LAST_INSTANT)
            return false;
        *seconds += count * LENGTHS[letter - LETTERS];
    }
    return true;
}

static bool read_grace(const Hints *hints, const char *text, gint64 *until, GError **error)
{
    if (is_blank(text) || strcmp(text, "0") == 0 || strcmp(text, "unset") == 0)
        return true;
    const char *rest = text;
    gint64 left;
    if (g_ascii_strcasecmp(text, "none") == 0 || g_ascii_strcasecmp(text, "expired") == 0) {
        *until = GRACE_OVER;
    } else if (!text_read_digits(&rest, until) || *rest) {
        if (!read_time_left(text, &left))
            return fail(error, ERROR_INPUT, "\"%s\" is not a grace time", text);
        /* Without a time of day, too early is the safer error. */
        const Moment *now = &hints->moment;
        *until = left + (now->instant == NOT_GIVEN ? zone_day_start(hints->zone, now->day) : now->instant);
    }
    /* Lustre's grace that only notifies lasts millions of years. */
    if (*until > LAST_INSTANT)
        *until = NOT_GIVEN;
    return true;
}

static bool read_marked(const char *text, Unit unit, gint64 *value, bool *is_partial, GError **error)
{
    if (!text || !strpbrk(text, "[]*+"))
        return figure_read(text, unit, value, error);
    *is_partial = *text == '[' || g_str_has_suffix(text, "+");
    const char *start = text + (*text == '[');
    size_t length = strlen(start);
    while (length && strchr("]*+", start[length - 1]))
        length--;
    g_autofree char *figure = g_strndup(start, length);
    return figure_read(figure, unit, value, error);
}

bool figure_read_quota(const Hints *hints, QuotaCells cells, Unit unit, Amount *amount, GError **error)
{
    bool is_doubtful;
    return read_marked(cells.used, unit, &amount->used, &amount->incomplete, error) &&
           read_marked(cells.soft, unit, &amount->soft, &is_doubtful, error) &&
           read_marked(cells.hard, unit, &amount->hard, &is_doubtful, error) &&
           read_grace(hints, cells.grace, &amount->grace_until, error);
}

bool figure_read_quotas(const Hints *hints, const QuotaCells cells[MEASURES], Unit unit, Entry *entry,
                        GError **error)
{
    return figure_read_quota(hints, cells[MEASURE_BYTES], unit, &entry->amounts[MEASURE_BYTES], error) &&
           figure_read_quota(hints, cells[MEASURE_FILES], COUNT_UNIT, &entry->amounts[MEASURE_FILES], error);
}
