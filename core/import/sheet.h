/* A small table with a header, as spreadsheets save it: any common separator, a title above, empty rows. */
#pragma once

#include "core/base/error.h"

/* It is held in memory. The largest sites have some tens of thousands of users. */
enum { SHEET_ROW_LIMIT = 1000000 };

typedef struct {
    gint64 line;
    const char *cells[]; /* in the order of the wanted columns, trimmed; NULL where empty or absent */
} SheetRow;

typedef struct {
    char *name;
    GPtrArray *rows;
    GStringChunk *strings;
} Sheet;

/* `columns` ends with NULL, and the first `required` must be in the header. Others are ignored. */
Sheet *sheet_read(const char *path, const char *const *columns, guint required, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Puts the file and the line before the message of `error`. Returns false. */
bool sheet_blame(const Sheet *sheet, gint64 line, GError **error);
