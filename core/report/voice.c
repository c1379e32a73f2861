#include "core/report/voice.h"

#include <math.h>
#include <string.h>

#include "core/base/markdown.h"
#include "core/base/period.h"
#include "core/base/text.h"
#include "core/base/words.h"
#include "core/report/locale.h"

#define UNKNOWN_VALUE "–"
#define NO_BREAK "\xc2\xa0"

struct Voice {
    Words *words;
    Locale *locale;
    json_t *labels;
    GStringChunk *results;
    char *currency;
};

Voice *voice_new(const char *language)
{
    Voice *voice = g_new(Voice, 1);
    *voice = (Voice){words_about("report", language), NULL, json_object(), g_string_chunk_new(4096), NULL};
    voice->locale = locale_new(words_get(voice->words, "report.locale"));
    return voice;
}

void voice_free(Voice *voice)
{
    words_free(voice->words);
    locale_free(voice->locale);
    json_decref(voice->labels);
    g_string_chunk_free(voice->results);
    g_free(voice->currency);
    g_free(voice);
}

void voice_set_currency(Voice *voice, const char *code)
{
    g_free(voice->currency);
    voice->currency = g_strdup(code);
}

const char *voice_currency(const Voice *voice)
{
    return voice->currency;
}

void voice_rename(Voice *voice, const char *kind, const char *name, const char *label)
{
    g_autofree char *key = g_strdup_printf("name.%s.%s", kind, name);
    json_object_set_new(voice->labels, key, json_text(label));
}

static const char *kept(Voice *voice, char *taken)
{
    g_autofree char *text = taken;
    return g_string_chunk_insert_const(voice->results, text);
}

const char *voice_get(Voice *voice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *key = kept(voice, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    const char *message = words_get(voice->words, key);
    if (message == key)
        g_critical("no message is called %s", key);
    return message;
}

const char *voice_number(Voice *voice, double number, int decimals)
{
    return kept(voice, locale_number(voice->locale, number, decimals));
}

const char *voice_date(Voice *voice, Day day, const char *skeleton)
{
    return kept(voice, locale_date(voice->locale, day, skeleton));
}

const char *voice_days(Voice *voice, Day first, Day last)
{
    return kept(voice, locale_days(voice->locale, first, last));
}

static int decimals_of(double number)
{
    return fabs(number) < 10;
}

static const char *counted(Voice *voice, const char *noun, double count, const char *spelling)
{
    g_autofree char *stem = g_strconcat("noun.", noun, NULL);
    double shown = decimals_of(count) ? round(10 * count) / 10 : round(count);
    g_autofree char *key = words_plural(voice->words, stem, shown);
    voice_get(voice, "%s", key);
    return words_fill(voice->words, key, "count", spelling);
}

static const char *with_unit(Voice *voice, double amount, int decimals, const char *unit)
{
    return kept(voice, g_strconcat(voice_number(voice, amount, decimals), NO_BREAK, unit, NULL));
}

static const char *duration(Voice *voice, double seconds)
{
    double minutes = seconds / MINUTE_S, hours = seconds / HOUR_S, days = seconds / DAY_S;
    if (round(seconds) < MINUTE_S)
        return with_unit(voice, seconds, 0, "s");
    if (round(minutes) < 60)
        return with_unit(voice, minutes, decimals_of(minutes), "min");
    if (hours < 48)
        return with_unit(voice, hours, 1, "h");
    return counted(voice, "days", days, voice_number(voice, days, decimals_of(days)));
}

static const char *scaled(Voice *voice, double amount, double step, const char *const *units)
{
    for (; round(fabs(amount)) >= step && units[1]; units++)
        amount /= step;
    return with_unit(voice, amount, fabs(amount) < 10 ? 2 : fabs(amount) < 100, *units);
}

/* Some is never rounded to none, nor nearly all to all. */
static const char *percent(Voice *voice, double share, const char *sign)
{
    static const double LEAST = 0.001, NEAR = 0.005, LOST_IN_SUMS = 1e-12;
    if (fabs(share - 1) < LOST_IN_SUMS)
        share = 1;
    if (share > 0 && share < LEAST)
        return kept(voice, g_strconcat(*sign ? sign : "<", percent(voice, *sign ? 0 : LEAST, ""), NULL));
    bool is_near_end = share < 2 * NEAR || (share >= 1 - NEAR && share < 1);
    g_autofree char *text =
        locale_percent(voice->locale, share < 1 ? fmin(share, 1 - LEAST) : share, is_near_end);
    return kept(voice, g_strconcat(sign, text, NULL));
}

const char *voice_amount(Voice *voice, const char *name, double amount)
{
    static const char *const OF_STORAGE[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB", NULL};
    static const char *const OF_MEMORY[] = {"MiB", "GiB", "TiB", NULL};
    Dimension dimension = dimension_of(name, NULL);
    switch (dimension) {
    case DIM_SECONDS:
        return duration(voice, amount);
    case DIM_BYTES:
        return scaled(voice, amount, 1000, OF_STORAGE);
    case DIM_MIB:
        return scaled(voice, amount, 1024, OF_MEMORY);
    case DIM_SHARE:
        return percent(voice, amount, "");
    case DIM_CHANGE:
        return percent(voice, fabs(amount), amount < 0 ? "−" : amount > 0 ? "+" : "");
    case DIM_COST:
    case DIM_PRICE:
        return kept(voice, locale_money(voice->locale, amount, voice->currency, dimension == DIM_PRICE));
    default:
        return voice_number(voice, amount, amount != 0 && fabs(amount) < 0.05 ? 3 : decimals_of(amount));
    }
}

/* Quipu's own names, such as the group "unassigned", are translated. The figure's last word says what it
 * names. */
static const char *name_shown(Voice *voice, const char *figure, const char *name)
{
    static const char *const FIGURE_KINDS[] = {"figure", "outcome", NULL};
    const char *kind = strrchr(figure, '_') ? strrchr(figure, '_') + 1 : figure;
    g_autofree char *key = strcmp(name, "(others)") == 0         ? g_strdup("name.others")
                           : g_strv_contains(FIGURE_KINDS, kind) ? g_strconcat("column.", name, NULL)
                                                                 : g_strdup_printf("name.%s.%s", kind, name);
    const char *label = member_text(voice->labels, key), *message = words_get(voice->words, key);
    GString *visible = g_string_new(NULL);
    text_append_visible(visible, label ? label : message != key ? message : name, "");
    return kept(voice, g_string_free(visible, FALSE));
}

static const char *listed(Voice *voice, const char *name, const json_t *list)
{
    g_autofree char *one = g_strndup(name, strlen(name) - g_str_has_suffix(name, "s"));
    g_autofree const char **items = g_new0(const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++)
        items[i] = voice_value(voice, one, json_array_get(list, i));
    return *items ? kept(voice, locale_list(voice->locale, items)) : UNKNOWN_VALUE;
}

const char *voice_value(Voice *voice, const char *name, const json_t *value)
{
    if (json_is_number(value))
        return voice_amount(voice, name, json_number_value(value));
    if (json_is_array(value))
        return listed(voice, name, value);
    if (json_is_boolean(value))
        return voice_get(voice, json_is_true(value) ? "name.yes" : "name.no");
    if (!json_is_string(value))
        return UNKNOWN_VALUE;
    const char *text = json_string_value(value);
    Dimension dimension = dimension_of(name, value);
    Period period;
    if (dimension == DIM_DAY && period_parse(text, NULL, NULL, &period, NULL))
        return voice_date(voice, period.from, "yMMMMd");
    if (dimension == DIM_MONTH && period_parse(NULL, NULL, text, &period, NULL))
        return voice_date(voice, period.from, "yMMMM");
    return name_shown(voice, name, text);
}

const char *voice_cell(Voice *voice, const char *column, const json_t *row)
{
    Day day;
    if (dimension_of(column, member(row, column)) == DIM_DAY && member_day(row, column, &day))
        return voice_date(voice, day, voice_get(voice, "report.short_date"));
    return voice_value(voice, dimension_name_of_cell(column, row), member(row, column));
}

static bool append_placeholder(Voice *voice, GString *out, char *name, const json_t *values, bool as_markdown)
{
    if (*name == '@' || *name == '^') {
        if (as_markdown)
            g_string_append_printf(out, "%s%s" CITE_END, *name == '@' ? CITE_EXHIBIT : CITE_NOTE, name + 1);
        return true;
    }
    char *noun = strchr(name, ':');
    if (noun)
        *noun++ = '\0';
    const json_t *value = json_object_get(values, name);
    if (!value)
        g_critical("a message cites %s, which is no value", name);
    if (!value || json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0))
        return false;
    const char *text = voice_value(voice, name, value);
    if (noun)
        text =
            counted(voice, noun,
                    json_is_array(value) ? (double)json_array_size(value) : json_number_value(value), text);
    if (as_markdown)
        markdown_append_text(out, text);
    else
        g_string_append(out, text);
    return true;
}

static const char *fill(Voice *voice, const char *key, const json_t *values, bool as_markdown)
{
    const char *pattern = voice_get(voice, "%s", key);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        g_string_append_len(out, pattern, open - pattern);
        if (!append_placeholder(voice, out, name, values, as_markdown))
            return NULL;
    }
    return g_string_chunk_insert(voice->results, g_string_append(out, pattern)->str);
}

const char *voice_say(Voice *voice, const char *key, const json_t *values)
{
    return fill(voice, key, values, false);
}

const char *voice_write(Voice *voice, const char *key, const json_t *values)
{
    return fill(voice, key, values, true);
}
