/* Numbers and sizes as people and spreadsheets write them. */
#pragma once

#include "core/base/error.h"

/* What stands before a fraction. It decides only whether 1,234 and 1.234 are about one or about a thousand.
 */
typedef enum { MARK_UNKNOWN = 0, MARK_POINT = '.', MARK_COMMA = ',' } DecimalMark;

/* The mark that the number at the start of `text` proves, if any: 1,5 and 1.234.567 both prove the comma. */
DecimalMark number_proven_mark(const char *text);

/* These fail with ERROR_INPUT and a message that quotes `text`. None takes a negative number. */

/* `1234.5`, `1 234,5`, `1.234.567` or `1,2E+06`. */
bool number_parse(const char *text, DecimalMark mark, double *value, GError **error);

/* The same, but whole, so that 1,234 needs no mark. What passes 2^63 - 1 becomes that. */
bool number_parse_count(const char *text, DecimalMark mark, gint64 *count, GError **error);

/* A count of bytes, or a number and a unit: `132 TB` is in powers of 1000, and `1.5 TiB` of 1024. */
bool number_parse_size(const char *text, DecimalMark mark, gint64 *bytes, GError **error);

typedef struct {
    char text[32];
} NumberText;

/* `132 TB`, `1.40 PB` or `512 B`. The text lives as long as the returned value. */
NumberText number_format_size(double bytes);
