#include "core/base/table.h"

#include <string.h>

#include "core/base/cell.h"
#include "core/base/text.h"

static const char *const FORMATS[] = {[FORMAT_JSON] = "json", [FORMAT_CSV] = "csv", [FORMAT_TABLE] = "table"};

typedef struct {
    char *name;
    size_t width;
    bool in_measure;
    bool has_text; /* else it is aligned to the right */
} Column;

struct Table {
    Format format;
    GArray *columns;
    size_t row_count;
    GString *body; /* for aligned text: the cells, each ended by a NUL, until the widths are known */
    GString *footnotes;
    json_t *members;
};

bool format_parse(const char *name, Format *format, GError **error)
{
    for (*format = 0; *format < G_N_ELEMENTS(FORMATS); ++*format)
        if (g_ascii_strcasecmp(name, FORMATS[*format]) == 0)
            return true;
    return fail(error, ERROR_USAGE, "unknown format \"%s\"; use table, csv or json", name);
}

Table *table_new(Format format)
{
    Table *table = g_new0(Table, 1);
    table->format = format;
    table->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    table->body = g_string_new(format == FORMAT_JSON ? "{\"rows\":[" : "");
    table->footnotes = g_string_new(NULL);
    table->members = json_object();
    return table;
}

static Column *column_at(const Table *table, guint index)
{
    return &g_array_index(table->columns, Column, index);
}

void table_free(Table *table)
{
    for (guint i = 0; i < table->columns->len; i++)
        g_free(column_at(table, i)->name);
    g_array_unref(table->columns);
    if (table->body)
        g_string_free(table->body, TRUE);
    g_string_free(table->footnotes, TRUE);
    json_decref(table->members);
    g_free(table);
}

Format table_format(const Table *table)
{
    return table->format;
}

void table_add_column(Table *table, const char *name, bool brief)
{
    if (table->format == FORMAT_TABLE && !brief)
        return;
    Column column = {.name = g_strdup(name), .width = strlen(name)};
    g_array_append_val(table->columns, column);
}

void table_add_columns(Table *table, const char *const *names)
{
    for (; *names; names++) {
        table_add_column(table, *names + (**names == '-' || **names == '~'), **names != '-');
        if (**names == '~')
            column_at(table, table->columns->len - 1)->in_measure = true;
    }
}

static void add_text_row(Table *table, const json_t *row)
{
    for (guint i = 0; i < table->columns->len; i++) {
        Column *column = column_at(table, i);
        const json_t *value = json_object_get(row, column->name);
        size_t start = table->body->len;
        cell_append_text(table->body, column->in_measure ? member_text(row, "measure") : column->name, value);
        size_t width = text_width(table->body->str + start);
        column->width = MAX(column->width, width);
        column->has_text |= json_is_string(value) || json_is_array(value);
        g_string_append_c(table->body, '\0');
    }
}

static void add_csv_row(Table *table, const json_t *row)
{
    for (guint i = 0; i < table->columns->len; i++) {
        cell_append_csv(table->body, json_object_get(row, column_at(table, i)->name));
        g_string_append_c(table->body, i + 1 < table->columns->len ? ',' : '\n');
    }
}

void table_add_row(Table *table, json_t *row)
{
    if (table->format == FORMAT_TABLE) {
        add_text_row(table, row);
    } else if (table->format == FORMAT_CSV) {
        add_csv_row(table, row);
    } else {
        g_string_append(table->body, table->row_count ? "," : "");
        json_append(table->body, row);
    }
    table->row_count++;
    json_decref(row);
}

void table_add_rows(Table *table, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        table_add_row(table, json_incref(json_array_get(rows, i)));
}

void table_set(Table *table, const char *name, json_t *value)
{
    json_object_set_new(table->members, name, value);
}

void table_add_footnote(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_append_visible(table->footnotes, text, "");
    g_string_append_c(table->footnotes, '\n');
}

static void append_aligned(GString *out, const Table *table, guint index, const char *cell)
{
    const Column *column = column_at(table, index);
    bool last = index + 1 == table->columns->len;
    int padding = (int)(column->width - text_width(cell));
    g_string_append_printf(out, "%*s%s%*s%s", column->has_text ? 0 : padding, "", cell,
                           column->has_text && !last ? padding : 0, "", last ? "\n" : "  ");
}

static GString *finish_text(Table *table)
{
    /* With no key column to carry the word, the only row is the total already. */
    json_t *total = json_object_get(table->members, "total");
    if (total && table->columns->len && !json_object_get(total, column_at(table, 0)->name)) {
        json_object_set_new(total, column_at(table, 0)->name, json_string("total"));
        add_text_row(table, total);
    }
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < table->columns->len; i++)
        append_aligned(out, table, i, column_at(table, i)->name);
    for (const char *cell = table->body->str; cell < table->body->str + table->body->len;)
        for (guint i = 0; i < table->columns->len; i++, cell += strlen(cell) + 1)
            append_aligned(out, table, i, cell);
    return g_string_append(out, table->footnotes->str);
}

static GString *finish_csv(Table *table)
{
    g_autoptr(GString) header = g_string_new(NULL);
    for (guint i = 0; i < table->columns->len; i++)
        g_string_append_printf(header, "%s%c", column_at(table, i)->name,
                               i + 1 < table->columns->len ? ',' : '\n');
    return g_string_prepend(g_steal_pointer(&table->body), header->str);
}

static GString *finish_json(Table *table)
{
    const char *name;
    json_t *value;
    g_string_append_c(table->body, ']');
    json_object_foreach(table->members, name, value) {
        g_string_append_printf(table->body, ",\"%s\":", name);
        json_append(table->body, value);
    }
    return g_string_append(g_steal_pointer(&table->body), "}\n");
}

GString *table_finish(Table *table)
{
    if (table->format == FORMAT_TABLE)
        return finish_text(table);
    return table->format == FORMAT_CSV ? finish_csv(table) : finish_json(table);
}
