/* The table that df and `lfs df` both print: a row for each file system, under headings that name the unit.
 */
#pragma once

#include "core/import/storage/lines.h"

enum { DF_MOST_COLUMNS = 16 };

typedef struct {
    int roles[DF_MOST_COLUMNS];
    guint width; /* 0 until there has been a header */
    Unit units[MEASURES];
} DfTable;

/* Takes the line as the header of the rows that follow, if it is one. */
bool df_table_read_header(DfTable *table, const Line *line);

/* The entry's file system is the mount point, or else the device. Its texts are the line's. */
bool df_table_read_row(const DfTable *table, const Line *line, Entry *entry, GError **error);
