#include "core/base/words.h"

#include <unicode/upluralrules.h>

#include "core/base/calendar.h"
#include "core/base/embedded.h"

struct Words {
    json_t *catalogue;
    char *language;
    GStringChunk *results;
};

Words *words_new(const char *language)
{
    g_autofree char *file = g_strconcat(language, ".json", NULL);
    Words *words = g_new(Words, 1);
    *words = (Words){json_loads(embedded_file("static/i18n", file, NULL), 0, NULL), g_strdup(language),
                     g_string_chunk_new(256)};
    return words;
}

void words_free(Words *words)
{
    json_decref(words->catalogue);
    g_free(words->language);
    g_string_chunk_free(words->results);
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

static char *plural_key(const Words *words, const char *key, gint64 count)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar form[sizeof "other"] = {0};
    UPluralRules *rules = uplrules_open(words->language, &status);
    uplrules_select(rules, (double)count, form, G_N_ELEMENTS(form), &status);
    uplrules_close(rules);
    g_autofree char *name = g_utf16_to_utf8(form, -1, NULL, NULL, NULL);
    return g_strconcat(key, ".", name, NULL);
}

const char *words_count(Words *words, const char *key, gint64 count)
{
    g_autofree char *form = member(words->catalogue, key) ? g_strdup(key) : plural_key(words, key, count);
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
