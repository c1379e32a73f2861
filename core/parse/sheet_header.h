/* Finds a sheet's header among its first lines, and with it the separator. */
#pragma once

#include "core/parse/sheet.h"

enum { SHEET_MOST_COLUMNS = 32 };

typedef struct {
    char separator;
    guint ahead; /* the lines before it */
    guint width, found;
    bool by_place; /* the layout's names gave the places; it may be no header at all */
    const char *headings[SHEET_MOST_COLUMNS]; /* of each wanted column, and then NULL */
    int places[SHEET_MOST_COLUMNS];           /* negative for a column that is absent */
} SheetHeader;

/* Takes no line from `source`. On a failure, `ahead` is still that of the likeliest line. */
bool sheet_header_find(Source *source, const SheetLayout *layout, GStringChunk *strings, SheetHeader *header,
                       GError **error);

/* Whether the cells are the header once more, as in files that were joined. */
bool sheet_header_recurs(const SheetHeader *header, const GPtrArray *cells);
