#include "core/base/cell.h"

#include <csv.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/base/text.h"

static void append_csv_text(GString *out, const char *text)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    char first = text[strspn(text, " \n")];
    if (first && strchr("=+-@\t\r", first))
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

void cell_append_csv(GString *out, const json_t *value)
{
    if (json_is_string(value)) {
        append_csv_text(out, json_string_value(value));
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
        g_string_append_printf(out, "%d d %d h", days, hours);
    else if (hours)
        g_string_append_printf(out, "%d h %d min", hours, minutes);
    else if (minutes)
        g_string_append_printf(out, "%d min %d s", minutes, rest);
    else
        g_string_append_printf(out, "%d s", rest);
}

void cell_append_text(GString *out, const char *name, const json_t *value)
{
    double number = json_number_value(value);
    if (!value)
        return;
    if (json_is_null(value))
        g_string_append_c(out, '-');
    else if (json_is_string(value))
        text_append_visible(out, json_string_value(value), "");
    else if (!json_is_number(value))
        json_append(out, value);
    else if (g_str_has_suffix(name, "_s"))
        append_duration(out, (gint64)number);
    else if (g_str_has_suffix(name, "_efficiency"))
        g_string_append_printf(out, "%.0f%%", 100 * number);
    else
        append_grouped(out, number, json_is_integer(value) ? "%.0f" : "%.2f");
}
