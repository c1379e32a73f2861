/* How a file of sacct's text is laid out: its columns, and what parts them. */
#pragma once

#include "core/import/reader.h"
#include "core/import/sacct/columns.h"

typedef struct {
    const SacctColumn *column;
    size_t width; /* in a file of fixed widths, where one space follows each column */
} Place;

typedef struct {
    char *delimiter; /* NULL for fixed widths */
    GArray *places;
    bool has_free_text;
} Layout;

/* Takes `places` over. */
Layout *layout_new(const char *delimiter, GArray *places);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

static inline guint layout_width(const Layout *layout)
{
    return layout->places->len;
}

static inline const SacctColumn *layout_column(const Layout *layout, guint index)
{
    return g_array_index(layout->places, Place, index).column;
}

bool layout_has(const Layout *layout, const char *column_name);

/* The names of the columns that a run needs and the layout lacks, or NULL. The caller frees it. */
char *layout_missing(const Layout *layout);
