/* Quipu's own CSV, as spreadsheets save it. */
#include <math.h>
#include <string.h>

#include "core/import/storage/formats.h"
#include "core/parse/sheet_values.h"

enum { DATE, FILESYSTEM, USER, GROUP, BYTES, FILES, BYTE_LIMIT, FILE_LIMIT, BYTE_HARD, FILE_HARD };

static const char *const COLUMNS[] = {[DATE] = "date",
                                      [FILESYSTEM] = "filesystem",
                                      [USER] = "user",
                                      [GROUP] = "group",
                                      [BYTES] = "bytes",
                                      [FILES] = "files",
                                      [BYTE_LIMIT] = "byte_limit",
                                      [FILE_LIMIT] = "file_limit",
                                      [BYTE_HARD] = "byte_hard_limit",
                                      [FILE_HARD] = "file_hard_limit",
                                      NULL};

typedef struct {
    Report *report;
    const Sheet *sheet;
    DateOrder order;
    DecimalMark mark;
    bool has_dates;
} Csv;

static bool read_size(const Csv *csv, const char *cell, gint64 *bytes, GError **error)
{
    gint64 unit = csv->report->hints->unit.bytes;
    if (unit <= 1 || !g_ascii_isdigit(cell[strlen(cell) - 1]))
        return sheet_parse_size(csv->sheet, cell, csv->mark, bytes, error);
    double number;
    if (!number_parse(cell, csv->mark, &number, error))
        return false;
    number *= (double)unit;
    *bytes = number < (double)G_MAXINT64 ? llround(number) : G_MAXINT64;
    return true;
}

static bool read_figure(const Csv *csv, const SheetRow *row, int column, gint64 *value, GError **error)
{
    const char *cell = row->cells[column];
    if (sheet_says_nothing(cell))
        return true;
    if (strstr(cell, "E+"))
        report_warn(csv->report,
                    "a spreadsheet has rounded figures such as %s; to keep their digits, format the column "
                    "as a number before saving",
                    cell);
    bool is_size = (column - BYTES) % MEASURES == MEASURE_BYTES;
    if (is_size ? read_size(csv, cell, value, error) : number_parse_count(cell, csv->mark, value, error))
        return true;
    g_prefix_error(error, "%s: ", COLUMNS[column]);
    return false;
}

static bool read_date(const Csv *csv, const char *cell, Moment *moment, GError **error)
{
    if (!cell)
        return !csv->has_dates || csv->report->hints->moment.is_known ||
               fail(error, ERROR_INPUT, "it has no date; fill it in, or give one with --date");
    Timestamp time;
    if (!sheet_parse_time("date", cell, csv->order, &time, error)) {
        if (timestamp_parse(cell, csv->order, &time) == TIMESTAMP_NEEDS_ORDER)
            (*error)->code = ERROR_USAGE;
        return false;
    }
    *moment = hints_moment(csv->report->hints, time);
    return true;
}

static bool read_row(const Csv *csv, const SheetRow *row, GError **error)
{
    Entry entry = entry_at(row->line);
    entry.owner = (Owner){.filesystem = row->cells[FILESYSTEM], .user = row->cells[USER]};
    if (row->cells[GROUP])
        owner_name(&entry.owner,
                   csv->report->hints->owners == OWNERS_PROJECTS ? OWNERS_PROJECTS : OWNERS_GROUPS,
                   row->cells[GROUP]);
    bool has_figures = false;
    for (int column = BYTES; column <= FILE_HARD; column++)
        has_figures |= row->cells[column] != NULL;
    if (!has_figures)
        return fail(error, ERROR_INPUT, "it has no bytes, files or limit");
    for (int measure = 0; measure < MEASURES; measure++) {
        Amount *amount = &entry.amounts[measure];
        if (!read_figure(csv, row, BYTES + measure, &amount->used, error) ||
            !read_figure(csv, row, BYTE_LIMIT + measure, &amount->soft, error) ||
            !read_figure(csv, row, BYTE_HARD + measure, &amount->hard, error))
            return false;
        amount->limits_unknown = !row->cells[BYTE_LIMIT + measure] && !row->cells[BYTE_HARD + measure];
    }
    if (!read_date(csv, row->cells[DATE], &entry.moment, error))
        return false;
    report_add(csv->report, &entry);
    return true;
}

static bool has_cells(const Sheet *sheet, int first, int last)
{
    for (guint i = 0; i < sheet->rows->len; i++)
        for (int column = first; column <= last; column++)
            if (sheet_row(sheet, i)->cells[column])
                return true;
    return false;
}

/* With columns named by their places, headings can be told only by having no digit. */
static bool is_header(const Sheet *sheet, guint index)
{
    if (index > 0 || !sheet->starts_at_header)
        return false;
    for (int column = BYTES; column <= FILE_HARD; column++)
        if (sheet_row(sheet, 0)->cells[column] && strpbrk(sheet_row(sheet, 0)->cells[column], "0123456789"))
            return false;
    return true;
}

static void warn_of_ignored(Report *report, const Sheet *sheet)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < sheet->ignored->len; i++)
        g_string_append_printf(names, "%s\"%s\"", i ? ", " : "", (const char *)sheet->ignored->pdata[i]);
    if (names->len)
        report_warn(report, "columns left out: %s; to use one, name it as in --columns user=Login",
                    names->str);
}

/* A sum under the users would count them all again. In lower case it may be a login, unless the file ends so.
 */
static bool is_total(const Sheet *sheet, guint index)
{
    static const char *const WORDS[] = {"total",       "total:", "totals", "grand total", "sum",
                                        "total geral", "soma",   "celkem", NULL};
    for (int column = FILESYSTEM; index > 0 && column <= GROUP; column++) {
        const char *cell = sheet_row(sheet, index)->cells[column];
        g_autofree char *name = g_ascii_strdown(cell ? cell : "", -1);
        const char *last = sheet_row(sheet, sheet->rows->len - 1)->cells[column];
        if (g_strv_contains(WORDS, name) && (g_strcmp0(cell, name) != 0 || g_strcmp0(cell, last) == 0))
            return true;
    }
    return false;
}

static bool read_csv(Report *report, GError **error)
{
    const Hints *hints = report->hints;
    g_autoptr(Sheet) sheet =
        sheet_read_source(report->source, &(SheetLayout){COLUMNS, 0, hints->columns}, error);
    if (!sheet)
        return false;
    warn_of_ignored(report, sheet);
    if (sheet->rows->len && !has_cells(sheet, BYTES, FILE_HARD))
        return report_fail(report, error,
                           "no column holds bytes, files, byte_limit or file_limit; name yours as in "
                           "--columns bytes=Used");
    Csv csv = {report, sheet, hints->date_order ? hints->date_order : sheet_date_order(sheet, DATE, DATE),
               sheet_decimal_mark(sheet, BYTES, FILE_HARD), has_cells(sheet, DATE, DATE)};
    for (guint i = 0; i < sheet->rows->len; i++) {
        const SheetRow *row = sheet_row(sheet, i);
        GError *cause = NULL;
        if (is_total(sheet, i))
            report_reject(report, row->line,
                          "it looks like the sum of the rows above; if that is a real name, write it in "
                          "lower case and end the file with another");
        else if (!is_header(sheet, i) && !read_row(&csv, row, &cause) &&
                 !report_blame(report, row->line, g_steal_pointer(&cause), error))
            return false;
    }
    return true;
}

const StorageFormat CSV_FORMAT = {
    .signature =
        "^(?!\\d)(.*[,;|\\t])?[ \"]*(bytes|files|(byte|file)[ _]?(hard[ _]?)?limit)[ \"]*([,;|\\t]|$)",
    .read = read_csv,
    .keeps_names = true,
};
