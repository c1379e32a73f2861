#include "core/import/sacct/record.h"

#include <string.h>

#include "core/import/sacct/align.h"
#include "core/parse/csv_row.h"

/* How much of a bad value a message quotes. */
enum { QUOTED_SIZE = 60 };

struct Record {
    const Layout *layout;
    DateOrder date_order;
    GString *text;
    GPtrArray *cells;
    GStringChunk *strings;
    GString *problem;
    bool has_cut_cell, has_unread_cell, has_joined_cell;
    SacctRow row;
};

Record *record_new(const Layout *layout, DateOrder date_order)
{
    Record *record = g_new0(Record, 1);
    record->layout = layout;
    record->date_order = date_order;
    record->text = g_string_new(NULL);
    record->cells = g_ptr_array_new();
    record->strings = g_string_chunk_new(512);
    record->problem = g_string_new(NULL);
    return record;
}

void record_free(Record *record)
{
    g_string_free(record->text, TRUE);
    g_ptr_array_unref(record->cells);
    g_string_chunk_free(record->strings);
    g_string_free(record->problem, TRUE);
    g_free(record);
}

static char *find_delimiter(const char *text, const char *delimiter)
{
    return delimiter[1] ? strstr(text, delimiter) : strchr(text, *delimiter);
}

static void split_at_delimiter(Record *record)
{
    const char *delimiter = record->layout->delimiter;
    size_t size = strlen(delimiter);
    char *cell = record->text->str;
    g_ptr_array_set_size(record->cells, 0);
    for (char *end; (end = find_delimiter(cell, delimiter)); cell = end + size) {
        *end = '\0';
        g_ptr_array_add(record->cells, cell);
    }
    g_ptr_array_add(record->cells, cell);
}

/* A spreadsheet quotes cells or, if it took each line for one cell, whole lines. */
static bool split_quoted(Record *record)
{
    const char *delimiter = record->layout->delimiter;
    if (delimiter[1] || !memchr(record->text->str, '"', record->text->len) ||
        !csv_row_split(record->text->str, record->text->len, *delimiter, record->cells, record->strings))
        return false;
    if (record->cells->len == 1)
        g_string_assign(record->text, record->cells->pdata[0]);
    return record->cells->len == layout_width(record->layout);
}

static RecordStatus split_delimited(Record *record)
{
    guint width = layout_width(record->layout);
    if (split_quoted(record))
        return RECORD_GOOD;
    split_at_delimiter(record);
    if (record->cells->len == width)
        return RECORD_GOOD;

    g_string_printf(record->problem, "it has %u fields where %u are expected", record->cells->len, width);
    if (record->cells->len < width)
        return RECORD_SHORT;
    record->has_joined_cell = true;
    Alignment alignment = align_cells(record->layout, record->cells, record->date_order, record->strings);
    if (alignment == ALIGN_AMBIGUOUS)
        g_string_append(record->problem, ", and more than one column could hold the delimiter; "
                                         "export with another --delimiter");
    return alignment == ALIGN_FOUND ? RECORD_GOOD : RECORD_BAD;
}

/* Editors strip the spaces at a line's end, so the last cells may be short or absent. */
static RecordStatus split_fixed(Record *record)
{
    char *at = record->text->str, *end = at + record->text->len;
    g_ptr_array_set_size(record->cells, 0);
    for (guint i = 0; i < layout_width(record->layout); i++) {
        g_ptr_array_add(record->cells, at);
        at += MIN(g_array_index(record->layout->places, Place, i).width, (size_t)(end - at));
        if (at == end || i + 1 == layout_width(record->layout))
            continue;
        if (*at != ' ') {
            g_string_assign(record->problem, "it does not line up with the columns");
            return RECORD_BAD;
        }
        *at++ = '\0';
    }
    return RECORD_GOOD;
}

static char *trim(char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    char *end = text + strlen(text);
    while (end > text && g_ascii_isspace(end[-1]))
        *--end = '\0';
    return text;
}

static bool read_cells(Record *record)
{
    const Layout *layout = record->layout;
    for (guint i = 0; i < layout_width(layout); i++) {
        const Place *place = &g_array_index(layout->places, Place, i);
        const char *cell = record->cells->pdata[i] = trim(record->cells->pdata[i]);
        bool cut = !layout->delimiter && strlen(cell) == place->width && g_str_has_suffix(cell, "+");
        record->has_cut_cell |= cut;
        if ((cut ? sacct_row_read_cut : sacct_row_read)(&record->row, place->column, cell))
            continue;
        if (place->column->kind->essential) {
            g_string_printf(record->problem, "%s \"%.*s\" is not %s", place->column->name, QUOTED_SIZE, cell,
                            place->column->kind->expected);
            return false;
        }
        record->has_unread_cell = true;
    }
    return true;
}

RecordStatus record_read(Record *record, Slice text)
{
    g_string_append_len(g_string_truncate(record->text, 0), text.text, (gssize)text.length);
    g_string_chunk_clear(record->strings);
    sacct_row_init(&record->row, record->date_order, record->strings);
    record->has_cut_cell = record->has_unread_cell = record->has_joined_cell = false;

    const Layout *layout = record->layout;
    bool open_quote = csv_row_is_open(record->text->str);
    RecordStatus status = layout->delimiter ? split_delimited(record) : split_fixed(record);
    if (status == RECORD_GOOD && !read_cells(record))
        status = RECORD_BAD;
    return status == RECORD_BAD && open_quote ? RECORD_SHORT : status;
}

SacctRow *record_row(Record *record)
{
    return &record->row;
}

const char *record_problem(const Record *record)
{
    return record->problem->str;
}

bool record_has_cut_cell(const Record *record)
{
    return record->has_cut_cell;
}

bool record_has_unread_cell(const Record *record)
{
    return record->has_unread_cell;
}

bool record_has_joined_cell(const Record *record)
{
    return record->has_joined_cell;
}

bool record_is_cut_short(const Record *record)
{
    const Layout *layout = record->layout;
    size_t start = 0;
    for (guint i = 0; !layout->delimiter && i + 1 < layout_width(layout); i++) {
        const Place *place = &g_array_index(layout->places, Place, i);
        if (record->text->len < start + place->width)
            return place->column->kind->free_text;
        start += place->width + 1;
    }
    return false;
}

DateOrder record_date_order(const Record *record)
{
    DateOrder order = DATE_ORDER_UNKNOWN;
    for (guint i = 0; i < layout_width(record->layout) && order == DATE_ORDER_UNKNOWN; i++)
        if (sacct_column_is_time(layout_column(record->layout, i)))
            order = timestamp_proven_order(record->cells->pdata[i]);
    return order;
}

bool record_may_start(Record *record, Slice line)
{
    const Layout *layout = record->layout;
    g_string_append_len(g_string_truncate(record->text, 0), line.text, (gssize)line.length);
    char *first = record->text->str;
    if (!layout->delimiter)
        return line.length > g_array_index(layout->places, Place, layout_width(layout) - 1).width;

    guint fields = 1;
    for (const char *at = first; 2 * fields <= layout_width(layout); at++, fields++)
        if (!(at = find_delimiter(at, layout->delimiter)))
            break;
    if (2 * fields > layout_width(layout))
        return true;
    /* A row that was cut short still begins with an id. */
    split_at_delimiter(record);
    sacct_row_init(&record->row, record->date_order, record->strings);
    return fields > 1 && *first && layout_column(layout, 0)->need == NEED_ID &&
           sacct_row_read(&record->row, layout_column(layout, 0), trim(first));
}
