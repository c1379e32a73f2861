#include "core/base/cell.h"

#include <csv.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/number.h"
#include "core/base/text.h"

/* It looks past apostrophes so that text which begins with one of its own gains another, and keeps its own.
 */
static bool needs_apostrophe(const char *text)
{
    text += strspn(text, "'");
    char first = text[strspn(text, " \n")];
    return first && strchr("=+-@\t\r", first);
}

const char *cell_csv_text(const char *cell)
{
    return cell + (*cell == '\'' && needs_apostrophe(cell));
}

static void append_csv_text(GString *out, const char *text)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    if (needs_apostrophe(text))
        g_string_append_c(cell, '\'');
    text_append_visible(cell, text, "\n");
    /* Where the list separator is a semicolon, an unquoted one would start a new cell. */
    if (!strpbrk(cell->str, ",;\"\n")) {
        g_string_append(out, cell->str);
        return;
    }
    size_t start = out->len, size = csv_write(NULL, 0, cell->str, cell->len);
    g_string_set_size(out, start + size);
    csv_write(out->str + start, size, cell->str, cell->len);
}

/* A list of words reads best as just that. NULL for any other value. */
static char *join_words(const json_t *value)
{
    if (!json_is_array(value))
        return NULL;
    g_autoptr(GString) words = g_string_new(NULL);
    size_t index;
    const json_t *item;
    json_array_foreach(value, index, item) {
        if (!json_is_string(item))
            return NULL;
        g_string_append_printf(words, "%s%s", index ? ", " : "", json_string_value(item));
    }
    return g_string_free(g_steal_pointer(&words), FALSE);
}

void cell_append_csv(GString *out, const json_t *value)
{
    g_autofree char *words = join_words(value);
    if (words || json_is_string(value)) {
        append_csv_text(out, words ? words : json_string_value(value));
    } else if (json_is_object(value) || json_is_array(value)) {
        g_autoptr(GString) nested = g_string_new(NULL);
        json_append(nested, value);
        append_csv_text(out, nested->str);
    } else if (value && !json_is_null(value)) {
        json_append(out, value);
    }
}

static void append_grouped(GString *out, double number, const char *format)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, format, number);
    size_t whole = strcspn(text, ".");
    for (size_t i = 0; text[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0 && text[i - 1] != '-')
            g_string_append_c(out, ',');
        g_string_append_c(out, text[i]);
    }
}

static void append_duration(GString *out, gint64 seconds)
{
    int days = (int)(seconds / DAY_S), hours = (int)(seconds % DAY_S / HOUR_S);
    int minutes = (int)(seconds % HOUR_S / MINUTE_S), rest = (int)(seconds % MINUTE_S);
    if (days)
        g_string_append_printf(out, hours ? "%d d %d h" : "%d d", days, hours);
    else if (hours)
        g_string_append_printf(out, minutes ? "%d h %d min" : "%d h", hours, minutes);
    else if (minutes)
        g_string_append_printf(out, rest ? "%d min %d s" : "%d min", minutes, rest);
    else
        g_string_append_printf(out, "%d s", rest);
}

static void append_size(GString *out, double mib)
{
    bool large = mib >= 1024;
    double size = large ? mib / 1024 : mib;
    append_grouped(out, size, size == (double)(gint64)size ? "%.0f" : "%.1f");
    g_string_append(out, large ? " GiB" : " MiB");
}

void cell_append_text(GString *out, const char *name, const json_t *value)
{
    double number = json_number_value(value);
    g_autofree char *words = join_words(value);
    if (!value)
        return;
    if (json_is_null(value) || (words && !*words))
        g_string_append_c(out, '-');
    else if (words || json_is_string(value))
        text_append_visible(out, words ? words : json_string_value(value), "");
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "yes" : "no");
    else if (!json_is_number(value) || g_str_has_suffix(name, "_id"))
        json_append(out, value);
    else if (g_str_has_suffix(name, "_s"))
        append_duration(out, (gint64)number);
    else if (g_str_has_suffix(name, "_mib"))
        append_size(out, number);
    else if (g_str_has_suffix(name, "bytes"))
        g_string_append_printf(out, "%s%s", number < 0 ? "-" : "", number_format_size(ABS(number)).text);
    else if (g_str_has_suffix(name, "_efficiency") || g_str_has_suffix(name, "share") ||
             g_str_has_suffix(name, "_utilisation") || g_str_has_suffix(name, "held") ||
             strcmp(name, "threshold") == 0)
        g_string_append_printf(out, "%.0f%%", 100 * number);
    else
        append_grouped(out, number, json_is_integer(value) || strcmp(name, "files") == 0 ? "%.0f" : "%.2f");
}

char *cell_fill(const char *pattern, const json_t *row)
{
    GString *out = g_string_new(NULL);
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        bool in_measure = open[1] == '~';
        g_autofree char *name = g_strndup(open + 1 + in_measure, strcspn(open + 1 + in_measure, "}"));
        g_autoptr(json_t) value =
            in_measure ? json_amount(member_number(row, name) + 0.5) : member_ref(row, name);
        g_string_append_len(out, pattern, open - pattern);
        cell_append_text(out, in_measure ? member_text(row, "measure") : name, value);
        if (in_measure && member_is(row, "measure", "files"))
            g_string_append(out, " files");
    }
    return g_string_free(g_string_append(out, pattern), FALSE);
}
