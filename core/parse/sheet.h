/* A small table with a header, as spreadsheets save it: any common separator, a title above, empty rows. */
#pragma once

#include "core/base/error.h"
#include "core/parse/source.h"

/* It is held in memory. The largest sites have some tens of thousands of users. */
enum { SHEET_ROW_LIMIT = 1000000 };

typedef struct {
    const char *const *columns; /* NULL-terminated */
    guint required;             /* the first so many must be in the header */
    const char *names;          /* NULL, or what --columns says: `user,-,group`, or `user=Login,group=Lab` */
} SheetLayout;

typedef struct {
    gint64 line;
    const char *cells[]; /* in the order of the wanted columns, trimmed; NULL where empty or absent */
} SheetRow;

typedef struct {
    char *name;
    char separator;
    GPtrArray *rows;
    GPtrArray *ignored;    /* the headings of columns that were not wanted */
    bool starts_at_header; /* columns were named by their places, so the first row may be their headings */
    GStringChunk *strings;
} Sheet;

Sheet *sheet_read(const char *path, const SheetLayout *layout, GError **error);

/* The same, for the rest of a file that is open. */
Sheet *sheet_read_source(Source *source, const SheetLayout *layout, GError **error);

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static inline const SheetRow *sheet_row(const Sheet *sheet, guint index)
{
    return sheet->rows->pdata[index];
}

/* Puts the file and the line before the message of `error`. Returns false. */
bool sheet_blame(const Sheet *sheet, gint64 line, GError **error);
