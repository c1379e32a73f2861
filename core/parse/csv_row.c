#include "core/parse/csv_row.h"

#include <csv.h>
#include <string.h>

typedef struct {
    GPtrArray *cells;
    GStringChunk *strings;
    int records;
} Splitting;

static void on_cell(void *text, size_t length, void *data)
{
    Splitting *splitting = data;
    g_ptr_array_add(splitting->cells,
                    g_string_chunk_insert_len(splitting->strings, text ? text : "", (gssize)length));
}

static void on_record(G_GNUC_UNUSED int ending, void *data)
{
    ((Splitting *)data)->records++;
}

/* libcsv's own test takes a tab for padding, even where it is the delimiter. */
static int is_space(unsigned char c)
{
    return c == ' ';
}

bool csv_row_split(const char *text, size_t length, char delimiter, GPtrArray *cells, GStringChunk *strings)
{
    struct csv_parser parser;
    Splitting splitting = {cells, strings, 0};
    g_ptr_array_set_size(cells, 0);
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_space_func(&parser, is_space);
    bool ok = csv_parse(&parser, text, length, on_cell, on_record, &splitting) == length &&
              csv_fini(&parser, on_cell, on_record, &splitting) == 0;
    csv_free(&parser);
    return ok && splitting.records == 1;
}

bool csv_row_is_open(const char *text)
{
    bool open = false;
    for (; (text = strchr(text, '"')); text++)
        open = !open;
    return open;
}
