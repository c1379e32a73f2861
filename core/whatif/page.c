#include "core/whatif/page.h"

#include <math.h>
#include <string.h>

#include "core/base/cell.h"
#include "core/base/table.h"

enum { LINE_WIDTH = 100 };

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
    g_autoptr(json_t) value = json_incref(json_object_get(row, field));
    double number = json_number_value(value);
    if (json_is_number(value) && (g_str_has_suffix(field, "share") || g_str_equal(field, "utilisation"))) {
        append_share(out, number);
    } else if (json_is_number(value) && (number >= 100 || number == floor(number))) {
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
        append_value(page, row, slot[0]);
        if (slot[1])
            g_string_append_printf(page, " %s%s", slot[1], member_number(row, slot[0]) == 1 ? "" : "s");
    }
    wrap(page, start);
    g_string_append(page, "\n\n");
}

/* A Table sets text to the left, so numbers that are spelled here are padded here. */
static void add_column(Table *table, const PageColumn *column, const json_t *rows, json_t *spelled)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    bool known = false, numeric = false;
    size_t index, width = strlen(column->heading);
    const json_t *row;
    json_array_foreach(rows, index, row) {
        GString *cell = g_string_new(NULL);
        append_value(cell, row, column->field);
        known |= member(row, column->field) != NULL;
        numeric |= json_is_number(member(row, column->field));
        width = MAX(width, cell->len);
        g_ptr_array_add(cells, g_string_free(cell, FALSE));
    }
    if (!known)
        return;
    g_autofree char *heading = g_strdup_printf("%*s", numeric ? (int)width : 0, column->heading);
    table_add_column(table, heading, true);
    for (guint i = 0; i < cells->len; i++) {
        g_autofree char *cell = g_strdup_printf("%*s", numeric ? (int)width : 0, (char *)cells->pdata[i]);
        json_object_set_new(json_array_get(spelled, i), heading, json_text(cell));
    }
}

void page_add_table(GString *page, const PageColumn *columns, const json_t *rows)
{
    if (json_array_size(rows) == 0)
        return;
    g_autoptr(Table) table = table_new(FORMAT_TABLE);
    g_autoptr(json_t) spelled = json_array();
    while (json_array_size(spelled) < json_array_size(rows))
        json_array_append_new(spelled, json_object());
    for (const PageColumn *column = columns; column->heading; column++)
        add_column(table, column, rows, spelled);
    table_add_rows(table, spelled);
    g_autoptr(GString) text = table_finish(table);
    g_string_append_printf(page, "%s\n", text->str);
}
