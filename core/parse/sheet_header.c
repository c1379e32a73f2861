#include "core/parse/sheet_header.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/csv_row.h"

#define SEPARATORS ",;\t|"

enum { MOST_TITLE_LINES = 50, NOWHERE = -1, TWICE = -2 };

static int column_named(const SheetLayout *layout, const char *name)
{
    for (int i = 0; layout->columns[i]; i++)
        if (text_is_heading(name, layout->columns[i]))
            return i;
    return NOWHERE;
}

static bool read_name(const SheetLayout *layout, char *name, int place, GStringChunk *strings,
                      SheetHeader *header, GError **error)
{
    char *heading = strchr(name, '=');
    if ((heading == NULL) != header->by_place)
        return fail(error, ERROR_USAGE, "--columns: name all by their places, or all as in user=Login");
    if (heading)
        *heading++ = '\0';
    int column = column_named(layout, name);
    if (column == NOWHERE)
        return !heading || fail(error, ERROR_USAGE, "--columns: no column is called \"%s\"; did you mean %s?",
                                name, text_nearest(name, layout->columns));
    if (header->places[column] != NOWHERE)
        return fail(error, ERROR_USAGE, "--columns names %s twice", layout->columns[column]);
    header->places[column] = place;
    if (heading)
        header->headings[column] = g_string_chunk_insert(strings, text_clean(g_strstrip(heading), strings));
    return true;
}

static bool read_names(const SheetLayout *layout, GStringChunk *strings, SheetHeader *header, GError **error)
{
    *header = (SheetHeader){.by_place = layout->names && !strchr(layout->names, '=')};
    for (guint i = 0; layout->columns[i]; i++) {
        header->headings[i] = layout->columns[i];
        header->places[i] = NOWHERE;
    }
    g_auto(GStrv) names = g_strsplit(layout->names ? layout->names : "", ",", -1);
    for (int place = 0; names[place]; place++)
        if (!read_name(layout, names[place], place, strings, header, error))
            return false;
    for (guint i = 0; header->by_place && i < layout->required; i++)
        if (header->places[i] == NOWHERE)
            return fail(error, ERROR_USAGE, "--columns must name %s", layout->columns[i]);
    return true;
}

static bool is_heading(char *cell, const char *heading)
{
    g_autofree char *valid = g_utf8_make_valid(g_strstrip(cell), -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autofree char *lower = g_utf8_strdown(composed, -1), *wanted = g_utf8_strdown(heading, -1);
    return text_is_heading(lower, g_strdelimit(wanted, " ", '_'));
}

static void match(SheetHeader *header, const GPtrArray *cells)
{
    header->width = cells->len;
    header->found = 0;
    for (guint i = 0; header->headings[i]; i++) {
        header->places[i] = NOWHERE;
        for (guint place = 0; place < cells->len; place++)
            if (is_heading(cells->pdata[place], header->headings[i]))
                header->places[i] = header->places[i] == NOWHERE ? (int)place : TWICE;
        header->found += header->places[i] != NOWHERE;
    }
}

static bool fills_required(const SheetHeader *header, guint required, const GPtrArray *cells)
{
    for (guint i = 0; i < required; i++)
        if (header->places[i] >= (int)cells->len || !*g_strstrip(cells->pdata[header->places[i]]))
            return false;
    return true;
}

/* By headings, the line that has the most. By places, the first that fills them; `found` counts such lines.
 */
static SheetHeader best_line(Source *source, const SheetLayout *layout, GStringChunk *strings,
                             SheetHeader best)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    SheetHeader tried = best;
    Slice line;
    for (; tried.ahead < MOST_TITLE_LINES && source_line(source, tried.ahead, &line); tried.ahead++) {
        if (!csv_row_split(line.text, line.length, best.separator, cells, strings))
            continue;
        if (!best.by_place) {
            match(&tried, cells);
            best = tried.found > best.found ? tried : best;
        } else if (fills_required(&best, layout->required, cells) && best.found++ == 0) {
            best.ahead = tried.ahead;
            best.width = G_MAXUINT;
        }
    }
    return best;
}

bool sheet_header_find(Source *source, const SheetLayout *layout, GStringChunk *strings, SheetHeader *header,
                       GError **error)
{
    if (!read_names(layout, strings, header, error))
        return false;
    SheetHeader wanted = *header;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        wanted.separator = *separator;
        SheetHeader best = best_line(source, layout, strings, wanted);
        if (best.found > header->found || (best.found == header->found && best.ahead < header->ahead))
            *header = best;
    }
    if (header->by_place)
        return header->found || fail(error, ERROR_INPUT, "no line has the columns that --columns names");
    for (guint i = 0; header->headings[i]; i++) {
        bool needed = i < layout->required || header->headings[i] != layout->columns[i];
        if (header->places[i] == TWICE)
            return fail(error, ERROR_INPUT, "two columns are named \"%s\"", header->headings[i]);
        if (needed && (!header->found || header->places[i] == NOWHERE))
            return fail(error, ERROR_INPUT, "the header has no column \"%s\"", header->headings[i]);
    }
    return header->found || fail(error, ERROR_INPUT, "it has no header");
}

bool sheet_header_recurs(const SheetHeader *header, const GPtrArray *cells)
{
    for (guint i = 0; header->headings[i]; i++)
        if (header->places[i] >= 0 && (header->places[i] >= (int)cells->len ||
                                       !is_heading(cells->pdata[header->places[i]], header->headings[i])))
            return false;
    return true;
}
