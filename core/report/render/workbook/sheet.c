#include "core/report/render/workbook/sheet.h"

#include <math.h>
#include <string.h>

#include "core/base/period.h"
#include "core/base/text.h"
#include "core/report/render/draw/livery.h"

/* Excel's limits in characters, and its number for 1970-01-01. */
enum { LONGEST_NAME = 31, LONGEST_TEXT = 32767, EPOCH = 25569 };

enum { NARROWEST = 10, WIDEST = 60, LONGEST_HEADER_LINE = 16 };

static char *free_name(Book *book, const char *wanted)
{
    g_autofree char *legal = g_strdelimit(g_strdup(wanted), "[]:*?/\\'", '_');
    for (int number = 1;; number++) {
        g_autofree char *suffix = g_strdup_printf(number > 1 ? "~%d" : "", number);
        g_autofree char *start =
            g_utf8_substring(legal, 0, MIN(g_utf8_strlen(legal, -1), LONGEST_NAME - (glong)strlen(suffix)));
        g_autofree char *name = g_strconcat(start, suffix, NULL);
        if (g_hash_table_add(book->names, g_utf8_strdown(name, -1)))
            return g_steal_pointer(&name);
    }
}

Sheet *sheet_new(Book *book, const char *name)
{
    g_autofree char *unique = free_name(book, name);
    Sheet *sheet = g_new(Sheet, 1);
    lxw_worksheet *worksheet = workbook_add_worksheet(book->workbook, unique);
    *sheet = (Sheet){book, worksheet, worksheet->name, g_array_new(FALSE, TRUE, sizeof(size_t))};
    worksheet_set_paper(worksheet, 9 /* A4 */);
    worksheet_fit_to_pages(worksheet, 1, 0);
    return sheet;
}

void sheet_finish(Sheet *sheet)
{
    for (guint i = 0; i < sheet->widths->len; i++)
        worksheet_set_column(sheet->worksheet, (lxw_col_t)i, (lxw_col_t)i,
                             (double)CLAMP(g_array_index(sheet->widths, size_t, i) + 3, NARROWEST, WIDEST),
                             NULL);
    g_array_unref(sheet->widths);
    g_free(sheet);
}

static void dress(lxw_format *format, CellLook look, Livery livery)
{
    /* To libxlsxwriter, 0 is no colour. */
    lxw_color_t on_brand = livery.on_brand ? livery.on_brand : LXW_COLOR_BLACK;
    bool is_header = look == CELL_HEADER || look == CELL_AMOUNT_HEADER;
    if (is_header || look == CELL_TITLE || look == CELL_STRONG)
        format_set_bold(format);
    if (is_header || look == CELL_PARAGRAPH) {
        format_set_text_wrap(format);
        format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
    }
    if (is_header) {
        format_set_bg_color(format, livery.brand ? livery.brand : LXW_COLOR_BLACK);
        format_set_font_color(format, on_brand);
        format_set_align(format, look == CELL_HEADER ? LXW_ALIGN_LEFT : LXW_ALIGN_RIGHT);
    }
    if (look == CELL_TITLE)
        format_set_font_size(format, 14);
    if (look == CELL_REMARK) {
        format_set_font_color(format, COLOUR_MUTED);
        format_set_indent(format, 1);
    }
    if (look == CELL_LINK) {
        format_set_font_color(format, COLOUR_ACCENT);
        format_set_underline(format, LXW_UNDERLINE_SINGLE);
    }
}

static lxw_format *book_format(Book *book, CellLook look, const char *number_format)
{
    g_autofree char *key = g_strdup_printf("%d %s", look, number_format);
    lxw_format *format = g_hash_table_lookup(book->formats, key);
    if (format)
        return format;
    format = workbook_add_format(book->workbook);
    format_set_num_format(format, number_format);
    if (g_str_has_prefix(number_format, "yyyy"))
        format_set_align(format, LXW_ALIGN_LEFT);
    dress(format, look, livery_of(book->document));
    g_hash_table_insert(book->formats, g_steal_pointer(&key), format);
    return format;
}

const char *book_unit(const Book *book, const char *figure)
{
    switch (dimension_of(figure, NULL)) {
    case DIM_SECONDS:
        return "s";
    case DIM_BYTES:
        return "B";
    case DIM_MIB:
        return "MiB";
    case DIM_COST:
    case DIM_PRICE:
        return voice_currency(book->document->voice);
    default:
        return NULL;
    }
}

static void widen(Sheet *sheet, guint column, size_t width)
{
    if (column >= sheet->widths->len)
        g_array_set_size(sheet->widths, column + 1);
    size_t *needed = &g_array_index(sheet->widths, size_t, column);
    *needed = MAX(*needed, width);
}

void sheet_text(Sheet *sheet, guint row, guint column, const char *text, CellLook look)
{
    g_autofree char *held = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_TEXT));
    /* In the format "@" it stays text even when it is edited. */
    worksheet_write_string(sheet->worksheet, row, (lxw_col_t)column, held,
                           book_format(sheet->book, look, look == CELL_PARAGRAPH ? "General" : "@"));
    size_t width = text_width(held);
    if (look == CELL_HEADER || look == CELL_AMOUNT_HEADER)
        widen(sheet, column, MAX(MIN(width, LONGEST_HEADER_LINE), width / 2 + 2));
    else if (look != CELL_TITLE && look != CELL_PARAGRAPH)
        widen(sheet, column, width);
}

static const char *number_format_of(const char *figure, double number)
{
    switch (dimension_of(figure, NULL)) {
    case DIM_SHARE:
        return "0.0%";
    case DIM_CHANGE:
        return "+0.0%;-0.0%;0.0%";
    case DIM_COST:
        return "#,##0.00";
    case DIM_PRICE:
        return "#,##0.00##";
    case DIM_HOURS:
        return "#,##0.0";
    case DIM_NUMBER:
        return number == round(number) ? "#,##0" : "#,##0.0";
    default:
        return "#,##0";
    }
}

/* Each comma at a format's end shows the number a thousand times smaller. */
static char *with_its_unit(const char *figure, double number, const char *unit)
{
    static const char PREFIXES[] = "kMGTP";
    int thousands = (int)fmin(log10(fabs(number) + 1) / 3, sizeof PREFIXES - 1);
    if (unit && dimension_of(figure, NULL) == DIM_BYTES && thousands > 0)
        return g_strdup_printf("0.0%.*s\" %c%s\"", thousands, ",,,,,", PREFIXES[thousands - 1], unit);
    return g_strconcat(number_format_of(figure, number), unit ? "\" " : NULL, unit, "\"", NULL);
}

void sheet_value(Sheet *sheet, guint row, guint column, const char *figure, const json_t *value,
                 CellLook look, bool with_unit)
{
    const char *text = json_string_value(value), *unit = with_unit ? book_unit(sheet->book, figure) : NULL;
    Dimension dimension = dimension_of(figure, value);
    Period period;
    if (json_is_number(value)) {
        double number = json_number_value(value);
        g_autofree char *format = with_its_unit(figure, number, unit);
        worksheet_write_number(sheet->worksheet, row, (lxw_col_t)column, number,
                               book_format(sheet->book, look, format));
        widen(sheet, column, (size_t)(log10(fabs(number) + 1) * 4 / 3) + 4 + (unit ? strlen(unit) : 0));
    } else if (text && ((dimension == DIM_DAY && period_parse(text, NULL, NULL, &period, NULL)) ||
                        (dimension == DIM_MONTH && period_parse(NULL, NULL, text, &period, NULL)))) {
        worksheet_write_number(
            sheet->worksheet, row, (lxw_col_t)column, period.from + EPOCH,
            book_format(sheet->book, look, dimension == DIM_DAY ? "yyyy-mm-dd" : "yyyy-mm"));
        widen(sheet, column, strlen(text));
    } else if (value && !json_is_null(value)) {
        sheet_text(sheet, row, column, voice_value(sheet->book->document->voice, figure, value), look);
    }
}
