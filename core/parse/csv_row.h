/* One record of CSV, as a spreadsheet quotes it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces `cells` with the record's, kept in `strings`. False unless it is one well-quoted record. */
bool csv_row_split(const char *text, size_t length, char delimiter, GPtrArray *cells, GStringChunk *strings);

/* Whether a quote is left open, so that the record goes on in the next line. */
bool csv_row_is_open(const char *text);
