/* The dates and numbers of a sheet. What one cell leaves open, another in the file may settle. */
#pragma once

#include "core/base/number.h"
#include "core/base/timestamp.h"
#include "core/parse/sheet.h"

/* Whether a cell is empty, or has a dash or a word such as n/a in the place of a figure. */
bool sheet_says_nothing(const char *cell);

/* The order that a day above 12 proves, in the columns from `first` to `last`. */
DateOrder sheet_date_order(const Sheet *sheet, int first, int last);

/* Reads a date, with or without a time. `what` names the column in a message. */
bool sheet_parse_time(const char *what, const char *text, DateOrder order, Timestamp *time, GError **error);

/* The decimal mark that the cells of those columns prove, if they agree. */
DecimalMark sheet_decimal_mark(const Sheet *sheet, int first, int last);

/*
 * As number_parse_size(). With no proven `mark`, the usual one for the sheet's separator still makes a
 * fraction of a unit: `1,250 TB` among semicolons, and `1.250 TB` elsewhere.
 */
bool sheet_parse_size(const Sheet *sheet, const char *text, DecimalMark mark, gint64 *bytes, GError **error);

/* Reads yes or no, which an empty cell is. `what` names the column in a message. */
bool sheet_parse_flag(const char *what, const char *text, bool *flag, GError **error);
