#include "core/parse/sheet.h"

#include <string.h>

#include "core/base/cell.h"
#include "core/base/text.h"
#include "core/parse/csv_row.h"
#include "core/parse/sheet_header.h"

typedef struct {
    Sheet *sheet;
    Source *source;
    GPtrArray *cells;
    SheetHeader header;
} Reading;

/* A quoted cell may hold line breaks. */
static bool split_next(Reading *reading, Slice line, GError **error)
{
    g_autoptr(GString) text = g_string_new_len(line.text, (gssize)line.length);
    guint lines = 1;
    for (bool open = csv_row_is_open(text->str); open && source_line(reading->source, lines, &line);
         lines++) {
        size_t start = text->len;
        g_string_append_len(g_string_append_c(text, '\n'), line.text, (gssize)line.length);
        open = !csv_row_is_open(text->str + start);
    }
    source_drop_lines(reading->source, lines);
    g_ptr_array_set_size(reading->cells, 0);
    return !text->str[strspn(text->str, " ")] ||
           csv_row_split(text->str, text->len, reading->header.separator, reading->cells,
                         reading->sheet->strings) ||
           fail(error, ERROR_INPUT, "a quote is out of place");
}

static bool keep_row(Reading *reading, gint64 line, GError **error)
{
    const SheetHeader *header = &reading->header;
    char **cells = (char **)reading->cells->pdata;
    guint filled = reading->cells->len;
    while (filled > 0 && !*g_strstrip(cells[filled - 1]))
        filled--;
    if (filled == 0 || sheet_header_recurs(header, reading->cells))
        return true;
    if (filled > header->width)
        return fail(error, ERROR_INPUT, "it has %u cells, but the header has %u", filled, header->width);
    if (reading->sheet->rows->len == SHEET_ROW_LIMIT)
        return fail(error, ERROR_INPUT, "the file passes the limit of %d rows", SHEET_ROW_LIMIT);

    guint count = g_strv_length((char **)header->headings);
    SheetRow *row = g_malloc0(sizeof *row + count * sizeof *row->cells);
    row->line = line;
    for (guint i = 0; i < count; i++)
        if (header->places[i] >= 0 && header->places[i] < (int)filled && *cells[header->places[i]])
            row->cells[i] = text_clean(cell_csv_text(cells[header->places[i]]), reading->sheet->strings);
    g_ptr_array_add(reading->sheet->rows, row);
    return true;
}

static void note_ignored(const Reading *reading)
{
    for (guint place = 0; place < reading->cells->len; place++) {
        bool wanted = false;
        for (guint i = 0; reading->header.headings[i]; i++)
            wanted |= reading->header.places[i] == (int)place;
        const char *heading = g_strstrip(reading->cells->pdata[place]);
        if (!wanted && *heading)
            g_ptr_array_add(reading->sheet->ignored, (char *)text_clean(heading, reading->sheet->strings));
    }
}

static bool read_header(Reading *reading, const SheetLayout *layout, GError **error)
{
    Sheet *sheet = reading->sheet;
    const SheetHeader *header = &reading->header;
    g_autoptr(GError) cause = NULL;
    sheet_header_find(reading->source, layout, sheet->strings, &reading->header, &cause);
    if (!source_check(reading->source, error))
        return false;
    if (cause) {
        bool of_file = cause->code == ERROR_INPUT;
        g_propagate_error(error, g_steal_pointer(&cause));
        return of_file && sheet_blame(sheet, source_line_number(reading->source) + header->ahead, error);
    }
    source_drop_lines(reading->source, header->ahead);
    sheet->separator = header->separator;
    sheet->starts_at_header = header->by_place;
    Slice line;
    if (!header->by_place && source_line(reading->source, 0, &line)) {
        csv_row_split(line.text, line.length, header->separator, reading->cells, sheet->strings);
        note_ignored(reading);
        source_drop_lines(reading->source, 1);
    }
    return true;
}

Sheet *sheet_read(const char *path, const SheetLayout *layout, GError **error)
{
    g_autoptr(Source) source = source_open(path, error);
    return source ? sheet_read_source(source, layout, error) : NULL;
}

Sheet *sheet_read_source(Source *source, const SheetLayout *layout, GError **error)
{
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.name = g_strdup(source_name(source)),
                     .rows = g_ptr_array_new_with_free_func(g_free),
                     .ignored = g_ptr_array_new(),
                     .strings = g_string_chunk_new(4096)};
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    Reading reading = {.sheet = sheet, .source = source, .cells = cells};
    if (!read_header(&reading, layout, error))
        return NULL;
    for (Slice first; source_line(source, 0, &first);) {
        gint64 line = source_line_number(source);
        if (!split_next(&reading, first, error) || !keep_row(&reading, line, error)) {
            sheet_blame(sheet, line, error);
            return NULL;
        }
    }
    return source_check(source, error) ? g_steal_pointer(&sheet) : NULL;
}

void sheet_free(Sheet *sheet)
{
    g_free(sheet->name);
    g_ptr_array_unref(sheet->rows);
    g_ptr_array_unref(sheet->ignored);
    g_string_chunk_free(sheet->strings);
    g_free(sheet);
}

bool sheet_blame(const Sheet *sheet, gint64 line, GError **error)
{
    g_prefix_error(error, "%s:%" G_GINT64_FORMAT ": ", sheet->name, line);
    return false;
}
