#include "core/check/values.h"

#include <math.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/text.h"
#include "core/cluster/request.h"
#include "core/parse/quantity.h"

/* No value that a pattern describes is longer, and PCRE takes stack for each repeat. */
enum { LONGEST_MATCH = 2000 };

bool value_matches(const char *pattern, const char *text)
{
    g_autofree char *whole = g_strconcat("\\A(?:", pattern, ")\\z", NULL);
    return strlen(text) <= LONGEST_MATCH &&
           g_regex_match_simple(whole, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* As strtol reads one, and not negative. NULL if there is none. */
static const char *read_number(const char *text, gint64 *number)
{
    char *end;
    *number = g_ascii_strtoll(text, &end, 10);
    return end == text || *number < 0 || *number == G_MAXINT64 ? NULL : end;
}

static gint64 scaled(gint64 number, double unit)
{
    return (gint64)MIN(ceil((double)number * unit), REQUEST_MOST_UNITS);
}

bool value_count(const char *text, gint64 *count)
{
    const char *end = read_number(text, count);
    *count = scaled(*count, 1);
    return end && !*end && *count > 0;
}

bool value_time(const char *text, gint64 *seconds)
{
    /* sbatch reads `2-` as two days, and anything that begins with a dash as no limit. */
    g_autofree char *whole = g_strconcat(text, g_str_has_suffix(text, "-") ? "0" : "", NULL);
    return quantity_parse_time_limit(*text == '-' && value_matches("-[0-9]+", text) ? "0" : whole, seconds);
}

bool value_memory(const char *text, gint64 *mib)
{
    static const char UNITS[] = "KMGT";
    const char *end = read_number(text, mib);
    const char *unit = end ? strchr(UNITS, *end ? g_ascii_toupper(*end) : 'M') : NULL;
    if (!unit || (*end && end[1] && g_ascii_strcasecmp(end + 1, "B") != 0))
        return false;
    *mib = scaled(*mib, pow(KIB, (double)(unit - UNITS - 1)));
    return true;
}

static const char *read_nodes(const char *text, gint64 *count)
{
    const char *end = read_number(text, count);
    double unit = !end ? 1 : g_ascii_toupper(*end) == 'K' ? KIB : g_ascii_toupper(*end) == 'M' ? MIB : 1;
    *count = scaled(*count, unit);
    return unit > 1 ? end + 1 : end;
}

bool value_nodes(const char *text, gint64 *least, gint64 *most)
{
    *least = 1;
    const char *end = *text == '-' ? text : read_nodes(text, least);
    *most = *least;
    if (end && *end == '-')
        end = read_nodes(end + 1, most);
    return end && !*end && (!*most || *most >= *least);
}

static gint64 array_number(const char **at)
{
    gint64 number = 0;
    text_read_digits(at, &number);
    text_skip(at, ']');
    return number;
}

bool value_array(const char *text, gint64 size, gint64 *tasks, gint64 *highest)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    g_autofree guint8 *taken = g_malloc0((gsize)size + 1);
    /* However often its ranges overlap, the work stays within a few times the largest array's. */
    gint64 patience = 64 * size;
    *tasks = *highest = 0;
    for (char **item = items; *item; item++) {
        const char *at = *item + (**item == '[');
        gint64 first = array_number(&at), last = first, step = 1;
        if (text_skip(&at, '-')) {
            last = array_number(&at);
            step = text_skip(&at, ':') ? array_number(&at) : 1;
        }
        if ((*at && *at != '%') || **item == '-' || last < first || step < 1 || (step > 1 && step >= size))
            return false;
        *highest = MAX(*highest, last);
        for (gint64 i = first; **item && last < size && i <= last && patience-- > 0; i += step) {
            *tasks += !taken[i];
            taken[i] = true;
        }
    }
    return true;
}

char *value_spell_time(gint64 seconds)
{
    g_autofree char *days = seconds >= DAY_S ? g_strdup_printf("%d-", (int)(seconds / DAY_S)) : g_strdup("");
    return g_strdup_printf("%s%02d:%02d:00", days, (int)(seconds % DAY_S / HOUR_S),
                           (int)(seconds % HOUR_S / MINUTE_S));
}

char *value_spell_memory(gint64 mib)
{
    bool in_gib = mib % (gint64)KIB == 0;
    return g_strdup_printf("%" G_GINT64_FORMAT "%c", in_gib ? mib / (gint64)KIB : mib, in_gib ? 'G' : 'M');
}

char *value_guess_time(const char *text)
{
    static const struct {
        char letter;
        gint64 seconds;
    } units[] = {{'d', DAY_S}, {'h', HOUR_S}, {'m', MINUTE_S}, {'s', 1}};
    bool has_colons = value_matches("[0-9]{1,3}(:[0-9]{1,2}){3}", text);
    if (!has_colons && !value_matches("([0-9]{1,5}([.,][0-9]+)? ?[dhms][a-z]* ?)+", text))
        return NULL;
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(text, -1), ",", '.');
    double sum = 0;
    char *at = plain;
    for (size_t place = 0; *at; place++) {
        double amount = g_ascii_strtod(at, &at);
        at += *at == ' ';
        for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
            sum += (has_colons ? i == place : *at == units[i].letter) ? amount * (double)units[i].seconds : 0;
        at += strcspn(at, G_CSET_DIGITS);
    }
    return sum > 0 && sum < G_MAXINT32 ? value_spell_time((gint64)ceil(sum / MINUTE_S) * MINUTE_S) : NULL;
}

char *value_guess_memory(const char *text)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text; *at; at++)
        if (*at != ' ')
            g_string_append_c(plain, *at == ',' ? '.' : *at);
    double bytes = 0;
    if (value_matches("[0-9]{1,6}(\\.[0-9]{1,2})?[kmgt][a-z]*", plain->str))
        quantity_read(plain->str, MIB, &bytes);
    return bytes > 0 ? value_spell_memory((gint64)ceil(bytes / MIB)) : NULL;
}
