#include "core/whatif/page.h"

#include <math.h>

#include "core/base/cell.h"
#include "core/base/text.h"

enum { LINE_WIDTH = 100 };

/* It stands for a space within a value, such as `6 h`, until the lines are broken. No value has one itself.
 */
#define UNBROKEN_SPACE '\t'

static void append_share(GString *out, double share)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (share > 0 && share < 0.0005)
        g_string_append(out, "<0.1%");
    else
        g_string_append_printf(out, "%s%%", g_ascii_formatd(text, sizeof text, "%.1f", 100 * share));
}

static void append_value(GString *out, const json_t *row, const char *field)
{
    const json_t *value = json_object_get(row, field);
    double number = json_number_value(value);
    bool needs_no_fraction =
        number == floor(number) || number >= (g_str_has_suffix(field, "hours") ? 10 : 100);
    if (json_is_number(value) && (g_str_has_suffix(field, "share") || g_str_equal(field, "utilisation"))) {
        append_share(out, number);
    } else if (json_is_number(value) && needs_no_fraction) {
        g_autoptr(json_t) whole = json_amount(number + 0.5);
        cell_append_text(out, field, whole);
    } else {
        cell_append_text(out, field, value);
    }
}

static void wrap(GString *page, size_t start)
{
    char *line = page->str + start, *last_space = NULL;
    for (char *at = line; *at; at++) {
        if (*at == ' ')
            last_space = at;
        else if (*at == UNBROKEN_SPACE)
            *at = ' ';
        if (at - line >= LINE_WIDTH && last_space) {
            *last_space = '\n';
            line = last_space + 1;
            last_space = NULL;
        }
    }
}

void page_add_paragraph(GString *page, const char *pattern, const json_t *row)
{
    size_t start = page->len;
    g_auto(GStrv) pieces = g_strsplit_set(pattern, "{}", -1);
    for (guint i = 0; pieces[i]; i++) {
        g_auto(GStrv) slot = g_strsplit(pieces[i], ":", 2);
        if (i % 2 == 0) {
            g_string_append(page, pieces[i]);
            continue;
        }
        size_t value_start = page->len;
        append_value(page, row, slot[0]);
        g_strdelimit(page->str + value_start, " ", UNBROKEN_SPACE);
        if (slot[1])
            g_string_append_printf(page, " %s%s", slot[1], member_number(row, slot[0]) == 1 ? "" : "s");
    }
    wrap(page, start);
    g_string_append(page, "\n\n");
}

static void string_free(void *string)
{
    g_string_free(string, TRUE);
}

/* `lines` has the heading's, and then one for each row. */
static void add_column(GPtrArray *lines, const PageColumn *column, const json_t *rows)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(string_free);
    g_ptr_array_add(cells, g_string_new(column->heading));
    bool known = false, numeric = false;
    size_t index, width = text_width(column->heading);
    const json_t *row;
    json_array_foreach(rows, index, row) {
        GString *cell = g_string_new(NULL);
        append_value(cell, row, column->field);
        known |= member(row, column->field) != NULL;
        numeric |= json_is_number(member(row, column->field));
        width = MAX(width, text_width(cell->str));
        g_ptr_array_add(cells, cell);
    }
    for (guint i = 0; known && i < cells->len; i++) {
        const char *cell = ((GString *)cells->pdata[i])->str;
        int padding = (int)(width - text_width(cell));
        g_string_append_printf(lines->pdata[i], "%*s%s%*s  ", numeric ? padding : 0, "", cell,
                               numeric ? 0 : padding, "");
    }
}

void page_add_table(GString *page, const PageColumn *columns, const json_t *rows)
{
    if (json_array_size(rows) == 0)
        return;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(string_free);
    while (lines->len <= json_array_size(rows))
        g_ptr_array_add(lines, g_string_new(NULL));
    for (const PageColumn *column = columns; column->heading; column++)
        add_column(lines, column, rows);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(page, "%s\n", g_strchomp(((GString *)lines->pdata[i])->str));
    g_string_append_c(page, '\n');
}
