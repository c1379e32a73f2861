/* Wrapped paragraphs and headed tables, for an answer that is more than one table. */
#pragma once

#include "core/base/json.h"

typedef struct {
    const char *heading;
    const char *field; /* its name tells the unit, as for cell_append_text() */
} PageColumn;

/* Each appends a block and an empty line. Numbers are rounded, but a small share never to 0%. */

/* `pattern` has each `{field}` replaced from `row`, and each `{field:noun}` by a count of that noun. */
void page_add_paragraph(GString *page, const char *pattern, const json_t *row);

/* `columns` end with one that has no heading. One that is null in every row is left out. */
void page_add_table(GString *page, const PageColumn *columns, const json_t *rows);
