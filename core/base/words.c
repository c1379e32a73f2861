#include "core/base/words.h"

#include <string.h>
#include <unicode/unum.h>
#include <unicode/upluralrules.h>

#include "core/base/calendar.h"
#include "core/base/embedded.h"

#define CATALOGUES "static/i18n"

struct Words {
    const json_t *catalogue;
    GStringChunk *results;
    UPluralRules *plurals;
    UNumberFormat *numbers;
    bool is_portuguese;
};

/* Each is parsed once, and then only read. The languages and subjects are those that were built in. */
static json_t *catalogue_of(const char *subject, const char *language)
{
    static GMutex lock;
    static json_t *parsed;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    g_autofree char *file = g_strconcat(language, ".json", NULL);
    g_autofree char *folder = g_build_filename(CATALOGUES, subject, NULL);
    g_autofree char *key = g_build_filename(folder, file, NULL);
    parsed = parsed ? parsed : json_object();
    if (!json_object_get(parsed, key)) {
        json_t *catalogue = json_loads(embedded_file(CATALOGUES, file, NULL), 0, NULL);
        g_autoptr(json_t) more = subject ? json_loads(embedded_file(folder, file, NULL), 0, NULL) : NULL;
        json_object_update(catalogue, more);
        json_object_set_new(parsed, key, catalogue);
    }
    return json_object_get(parsed, key);
}

Words *words_about(const char *subject, const char *language)
{
    Words *words = g_new(Words, 1);
    *words = (Words){catalogue_of(subject, language), g_string_chunk_new(256),
                     .is_portuguese = g_str_has_prefix(language, "pt")};
    UErrorCode status = U_ZERO_ERROR;
    words->plurals = uplrules_open(language, &status);
    words->numbers = unum_open(UNUM_DECIMAL, NULL, 0, language, NULL, &status);
    return words;
}

Words *words_new(const char *language)
{
    return words_about(NULL, language);
}

void words_free(Words *words)
{
    g_string_chunk_free(words->results);
    uplrules_close(words->plurals);
    unum_close(words->numbers);
    g_free(words);
}

const char *words_get(const Words *words, const char *key)
{
    const char *message = member_text(words->catalogue, key);
    return message ? message : key;
}

const char *words_fill(Words *words, const char *key, const char *name, const char *value)
{
    g_autofree char *placeholder = g_strdup_printf("{%s}", name);
    g_auto(GStrv) pieces = g_strsplit(words_get(words, key), placeholder, -1);
    g_autofree char *filled = g_strjoinv(value, pieces);
    return g_string_chunk_insert(words->results, filled);
}

char *words_plural(const Words *words, const char *key, double count)
{
    /* CLDR puts Portuguese's zero with one, but people write "0 jobs". */
    if (count == 0 && words->is_portuguese)
        return g_strconcat(key, ".other", NULL);
    UErrorCode status = U_ZERO_ERROR;
    UChar form[sizeof "other"] = {0};
    uplrules_select(words->plurals, count, form, G_N_ELEMENTS(form), &status);
    g_autofree char *name = g_utf16_to_utf8(form, -1, NULL, NULL, NULL);
    return g_strconcat(key, ".", name, NULL);
}

const char *words_count(Words *words, const char *key, gint64 count)
{
    g_autofree char *form =
        member(words->catalogue, key) ? g_strdup(key) : words_plural(words, key, (double)count);
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, count);
    return words_fill(words, form, "count", number);
}

const char *words_duration(Words *words, gint64 seconds)
{
    static const struct {
        const char *key;
        gint64 size;
    } units[] = {
        {"unit.days", DAY_S}, {"unit.hours", HOUR_S}, {"unit.minutes", MINUTE_S}, {"unit.seconds", 1}};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(units); seconds %= units[i++].size)
        if (seconds >= units[i].size || (units[i].size == 1 && text->len == 0))
            g_string_append_printf(text, "%s%s", text->len ? " " : "",
                                   words_count(words, units[i].key, seconds / units[i].size));
    return g_string_chunk_insert(words->results, text->str);
}

/* With a tenth where that tells something. */
static void append_number(GString *out, Words *words, double number)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar digits[64] = {0};
    unum_setAttribute(words->numbers, UNUM_MAX_FRACTION_DIGITS, ABS(number) < 10);
    unum_formatDouble(words->numbers, number, digits, G_N_ELEMENTS(digits) - 1, NULL, &status);
    g_autofree char *text = g_utf16_to_utf8(digits, -1, NULL, NULL, NULL);
    g_string_append(out, text);
}

static void append_scaled(GString *out, Words *words, double amount, double step, const char *const *units)
{
    for (; amount >= step && units[1]; units++)
        amount /= step;
    append_number(out, words, amount);
    g_string_append_printf(out, " %s", *units);
}

static void append_value(GString *out, Words *words, const char *name, const json_t *value)
{
    static const char *const OF_MEMORY[] = {"MiB", "GiB", "TiB", NULL};
    static const char *const OF_STORAGE[] = {"B", "kB", "MB", "GB", "TB", "PB", NULL};
    double number = json_number_value(value);
    size_t start = out->len;
    if (json_is_string(value)) {
        g_string_append(out, json_string_value(value));
        g_strdelimit(out->str + start, "`", '\'');
    } else if (g_str_has_suffix(name, "_s")) {
        g_string_append(out, words_duration(words, (gint64)number));
    } else if (g_str_has_suffix(name, "_mib")) {
        append_scaled(out, words, number, 1024, OF_MEMORY);
    } else if (g_str_has_suffix(name, "bytes")) {
        append_scaled(out, words, number, 1000, OF_STORAGE);
    } else {
        append_number(out, words, g_str_has_suffix(name, "share") ? 100 * number : number);
    }
}

const char *words_say(Words *words, const char *key, const json_t *values)
{
    g_autofree char *form = member(words->catalogue, key)
                                ? g_strdup(key)
                                : words_plural(words, key, (double)member_int(values, "count", 0));
    const char *pattern = words_get(words, form);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *open; (open = strchr(pattern, '{')) && strchr(open, '}');
         pattern = strchr(open, '}') + 1) {
        g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
        g_string_append_len(out, pattern, open - pattern);
        if (member(values, name))
            append_value(out, words, name, member(values, name));
        else
            g_string_append_printf(out, "{%s}", name);
    }
    return g_string_chunk_insert(words->results, g_string_append(out, pattern)->str);
}
