#include "core/parse/sheet_values.h"

#include <string.h>

bool sheet_says_nothing(const char *cell)
{
    static const char *const words[] = {"-", "n/a", "none", "unlimited"};
    for (size_t i = 0; cell && i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(cell, words[i]) == 0)
            return true;
    return !cell;
}

DateOrder sheet_date_order(const Sheet *sheet, int first, int last)
{
    DateOrder order = DATE_ORDER_UNKNOWN;
    for (guint i = 0; !order && i < sheet->rows->len; i++)
        for (int column = first; !order && column <= last; column++)
            if (sheet_row(sheet, i)->cells[column])
                order = timestamp_proven_order(sheet_row(sheet, i)->cells[column]);
    return order;
}

bool sheet_parse_time(const char *what, const char *text, DateOrder order, Timestamp *time, GError **error)
{
    TimestampStatus status = timestamp_parse(text, order, time);
    if (status == TIMESTAMP_NEEDS_ORDER)
        return fail(error, ERROR_INPUT,
                    "%s could have the day or the month first; write it as 2023-10-27 or, in an import, say "
                    "which with --date-order dmy or mdy",
                    text);
    return status == TIMESTAMP_OK ||
           fail(error, ERROR_INPUT, "%s \"%s\" is not a day; write it as 2023-10-27", what, text);
}

DecimalMark sheet_decimal_mark(const Sheet *sheet, int first, int last)
{
    bool point = false, comma = false;
    for (guint i = 0; i < sheet->rows->len; i++) {
        for (int column = first; column <= last; column++) {
            const char *cell = sheet_row(sheet, i)->cells[column];
            DecimalMark mark = cell ? number_proven_mark(cell) : MARK_UNKNOWN;
            point |= mark == MARK_POINT;
            comma |= mark == MARK_COMMA;
        }
    }
    return point == comma ? MARK_UNKNOWN : point ? MARK_POINT : MARK_COMMA;
}

bool sheet_parse_size(const Sheet *sheet, const char *text, DecimalMark mark, gint64 *bytes, GError **error)
{
    DecimalMark usual = sheet->separator == ';' ? MARK_COMMA : MARK_POINT;
    if (!mark && strchr(text, usual) && strpbrk(text, "kKmMgGtTpPeE"))
        mark = usual;
    return number_parse_size(text, mark, bytes, error);
}

/* A spreadsheet writes its truth values in the language that it runs in. */
static const char *const YES[] = {"yes", "y", "true", "1", "x", "sim", "verdadeiro", "ano", "pravda", NULL};
static const char *const NO[] = {"no", "n", "false", "0", "-", "não", "falso", "ne", "nepravda", NULL};

bool sheet_parse_flag(const char *what, const char *text, bool *flag, GError **error)
{
    g_autofree char *word = g_utf8_strdown(text ? text : "no", -1);
    *flag = g_strv_contains(YES, word);
    return *flag || g_strv_contains(NO, word) ||
           fail(error, ERROR_INPUT, "%s \"%s\" is neither yes nor no", what, text);
}
