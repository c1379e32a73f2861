/* The sheets of a workbook and their cells. Text is always a string, and never a formula. */
#pragma once

#include <xlsxwriter.h>

#include "core/report/document.h"

typedef enum {
    CELL_TEXT,
    CELL_TITLE,
    CELL_HEADER,
    CELL_AMOUNT_HEADER,
    CELL_STRONG,
    CELL_REMARK,
    CELL_PARAGRAPH,
    CELL_LINK
} CellLook;

typedef struct {
    const Document *document;
    lxw_workbook *workbook;
    GHashTable *formats; /* by look and number format */
    GHashTable *names;   /* of the sheets, in lower case */
} Book;

typedef struct {
    Book *book;
    lxw_worksheet *worksheet;
    const char *name;
    GArray *widths; /* what each column needs, in characters */
} Sheet;

/* Named as nearly `name` as Excel allows. */
Sheet *sheet_new(Book *book, const char *name);

/* Also gives the columns their widths. */
void sheet_finish(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_finish)

/* That of the numbers of a figure, such as "s", or NULL if its name or its format says it. */
const char *book_unit(const Book *book, const char *figure);

/* A title or a paragraph does not widen its column. */
void sheet_text(Sheet *sheet, guint row, guint column, const char *text, CellLook look);

/* A number, a date or text, as `figure` is. `with_unit` is for one whose heading cannot say it. */
void sheet_value(Sheet *sheet, guint row, guint column, const char *figure, const json_t *value,
                 CellLook look, bool with_unit);
