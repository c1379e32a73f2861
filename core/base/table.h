/* An answer made of rows, written as JSON, CSV or aligned text while the rows arrive. */
#pragma once

#include "core/base/error.h"
#include "core/base/json.h"

typedef enum { FORMAT_JSON, FORMAT_CSV, FORMAT_TABLE } Format;

typedef struct Table Table;

/* Reads "json", "csv" or "table". */
bool format_parse(const char *name, Format *format, GError **error);

Table *table_new(Format format);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

Format table_format(const Table *table);

/* Declares the next column. Aligned text has room for few, so it shows only those marked `brief`. */
void table_add_column(Table *table, const char *name, bool brief);

/* Declares the NULL-terminated columns, of which aligned text leaves out those that begin with `-`. One that
 * begins with `~` is in the unit of its row's "measure". */
void table_add_columns(Table *table, const char *const *names);

/* Adds an object as a row, and takes it over. */
void table_add_row(Table *table, json_t *row);

/* Adds each object of a list, which stays the caller's. */
void table_add_rows(Table *table, const json_t *rows);

/* Sets a member beside "rows" in JSON, and takes `value` over. Aligned text ends with "total". */
void table_set(Table *table, const char *name, json_t *value);

/* Adds a line under aligned text, with any control characters in it spelled out. */
void table_add_footnote(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The whole answer. The caller frees it, and adds nothing more to the table. */
GString *table_finish(Table *table);
