#include "core/import/sheet.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/csv_row.h"
#include "core/import/source.h"

#define SEPARATORS ",;\t|"

enum { MOST_TITLE_LINES = 50, MOST_COLUMNS = 32, NOWHERE = -1, TWICE = -2 };

typedef struct {
    char separator;
    guint width, found;
    int places[MOST_COLUMNS]; /* of each wanted column */
} Header;

typedef struct {
    Sheet *sheet;
    Source *source;
    const char *const *columns;
    GPtrArray *cells;
    Header header;
} Reading;

static Header match_header(const Reading *reading, char separator)
{
    Header header = {.separator = separator, .width = reading->cells->len};
    for (guint i = 0; reading->columns[i]; i++) {
        header.places[i] = NOWHERE;
        for (guint place = 0; place < header.width; place++)
            if (text_is_heading(g_strstrip(reading->cells->pdata[place]), reading->columns[i]))
                header.places[i] = header.places[i] == NOWHERE ? (int)place : TWICE;
        header.found += header.places[i] != NOWHERE;
    }
    return header;
}

static const char *column_placed(const Reading *reading, guint among, int place)
{
    for (guint i = 0; i < among && reading->columns[i]; i++)
        if (reading->header.found == 0 ? place == NOWHERE : reading->header.places[i] == place)
            return reading->columns[i];
    return NULL;
}

static bool find_header(Reading *reading, guint required, GError **error)
{
    guint best = 0;
    Slice line;
    for (guint ahead = 0; ahead < MOST_TITLE_LINES && source_line(reading->source, ahead, &line); ahead++) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            if (!csv_row_split(line.text, line.length, *separator, reading->cells, reading->sheet->strings))
                continue;
            Header header = match_header(reading, *separator);
            if (header.found > reading->header.found) {
                reading->header = header;
                best = ahead;
            }
        }
    }
    if (!source_check(reading->source, error))
        return false;
    const char *missing = column_placed(reading, required, NOWHERE);
    const char *doubled = column_placed(reading, MOST_COLUMNS, TWICE);
    if (missing || doubled) {
        error_set(error, ERROR_INPUT,
                  missing ? "the header has no column \"%s\"" : "two columns are named \"%s\"",
                  missing ? missing : doubled);
        return sheet_blame(reading->sheet, best + 1, error);
    }
    source_drop_lines(reading->source, best + 1);
    return true;
}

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
    const Header *header = &reading->header;
    char **cells = (char **)reading->cells->pdata;
    guint filled = reading->cells->len;
    while (filled > 0 && !*g_strstrip(cells[filled - 1]))
        filled--;
    if (filled == 0 || match_header(reading, header->separator).found == header->found)
        return true;
    if (filled > header->width)
        return fail(error, ERROR_INPUT, "it has %u cells, but the header has %u", filled, header->width);
    if (reading->sheet->rows->len == SHEET_ROW_LIMIT)
        return fail(error, ERROR_INPUT, "the file passes the limit of %d rows", SHEET_ROW_LIMIT);

    guint count = g_strv_length((char **)reading->columns);
    SheetRow *row = g_malloc0(sizeof *row + count * sizeof *row->cells);
    row->line = line;
    for (guint i = 0; i < count; i++)
        if (header->places[i] >= 0 && header->places[i] < (int)filled && *cells[header->places[i]])
            row->cells[i] = text_clean(cells[header->places[i]], reading->sheet->strings);
    g_ptr_array_add(reading->sheet->rows, row);
    return true;
}

Sheet *sheet_read(const char *path, const char *const *columns, guint required, GError **error)
{
    g_autoptr(Source) source = source_open(path, error);
    if (!source)
        return NULL;
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){g_strdup(source_name(source)), g_ptr_array_new_with_free_func(g_free),
                     g_string_chunk_new(4096)};
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    Reading reading = {.sheet = sheet, .source = source, .columns = columns, .cells = cells};
    if (!find_header(&reading, required, error))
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
    g_string_chunk_free(sheet->strings);
    g_free(sheet);
}

bool sheet_blame(const Sheet *sheet, gint64 line, GError **error)
{
    g_prefix_error(error, "%s:%" G_GINT64_FORMAT ": ", sheet->name, line);
    return false;
}
