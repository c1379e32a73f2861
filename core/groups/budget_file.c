#include "core/groups/budget_file.h"

#include "core/parse/sheet_values.h"
#include "core/parse/site_sheet.h"

#define FILE_NAME "budgets.csv"

enum { GROUP, PERIOD, FROM, TO, CPU_HOURS, GPU_HOURS, BILLING_HOURS, CLUSTER, GPU_TYPE, REQUIRED = PERIOD };
static const char *const COLUMNS[] = {[GROUP] = "group",
                                      [PERIOD] = "period",
                                      [FROM] = "from",
                                      [TO] = "to",
                                      [CPU_HOURS] = "cpu_hours",
                                      [GPU_HOURS] = "gpu_hours",
                                      [BILLING_HOURS] = "billing_hours",
                                      [CLUSTER] = "cluster",
                                      [GPU_TYPE] = "gpu_type",
                                      NULL};
static const char *const STEMS[] = {"cpu", "gpu", "hour", NULL};

typedef struct {
    const Directory *directory;
    DateOrder date_order;
    DecimalMark mark;
    GStringChunk *strings;
} Reading;

static bool read_period(const Reading *reading, const SheetRow *row, Period *period, GError **error)
{
    const char *const *cells = row->cells;
    if (cells[PERIOD] ? cells[FROM] || cells[TO] : !cells[FROM] || !cells[TO])
        return fail(error, ERROR_INPUT,
                    "it needs either a period, such as 2024 or 2024-H1, or both from and to");
    if (cells[PERIOD])
        return period_parse(NULL, NULL, cells[PERIOD], period, error);
    Timestamp from, to;
    if (!sheet_parse_time(COLUMNS[FROM], cells[FROM], reading->date_order, &from, error) ||
        !sheet_parse_time(COLUMNS[TO], cells[TO], reading->date_order, &to, error))
        return false;
    *period = (Period){true, true, (Day)(from.seconds / DAY_S), (Day)(to.seconds / DAY_S)};
    return period->from <= period->to ||
           fail(error, ERROR_INPUT, "to (%s) is before from (%s)", cells[TO], cells[FROM]);
}

/* Nobody grants 1.500 hours to the thousandth, so what can be a whole number is one. */
static bool read_hours(const Reading *reading, const char *text, double *hours, GError **error)
{
    gint64 whole;
    if (!number_parse_count(text, reading->mark, &whole, NULL))
        return number_parse(text, reading->mark, hours, error);
    *hours = (double)whole;
    return true;
}

/* Slurm's accounting has these names in lower case. */
static const char *keep_lower(const Reading *reading, const char *text)
{
    g_autofree char *lower = text ? g_ascii_strdown(text, -1) : NULL;
    return lower ? g_string_chunk_insert_const(reading->strings, lower) : NULL;
}

static bool read_row(const Reading *reading, const SheetRow *row, GArray *budgets, GError **error)
{
    const char *name = row->cells[GROUP];
    if (!name)
        return fail(error, ERROR_INPUT, "it has no group");
    Budget budget = {member_text(directory_find(reading->directory, name), "group"),
                     .cluster = keep_lower(reading, row->cells[CLUSTER]), .counted = -1};
    if (!budget.group)
        return fail(error, ERROR_INPUT, "no group is called \"%s\"; quipu groups lists them", name);
    if (!read_period(reading, row, &budget.period, error))
        return false;
    guint before = budgets->len;
    for (int column = CPU_HOURS; column <= BILLING_HOURS; column++) {
        if (sheet_says_nothing(row->cells[column]))
            continue;
        if (!read_hours(reading, row->cells[column], &budget.hours, error))
            return false;
        budget.measure = COLUMNS[column];
        budget.gpu_type = column == GPU_HOURS ? keep_lower(reading, row->cells[GPU_TYPE]) : NULL;
        g_array_append_val(budgets, budget);
    }
    return budgets->len > before ||
           fail(error, ERROR_INPUT, "it has no cpu_hours, gpu_hours or billing_hours");
}

void budget_file_read(const Settings *settings, const Directory *directory, GArray *budgets,
                      GStringChunk *strings, json_t *problems)
{
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    if (!sheet)
        return;
    site_sheet_check_headings(sheet, FILE_NAME, COLUMNS, STEMS, problems);
    const Reading reading = {directory, sheet_date_order(sheet, FROM, TO),
                             sheet_decimal_mark(sheet, CPU_HOURS, BILLING_HOURS), strings};
    for (guint i = 0; i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        guint before = budgets->len;
        if (read_row(&reading, sheet_row(sheet, i), budgets, &cause))
            continue;
        g_array_set_size(budgets, before);
        site_sheet_reject(problems, FILE_NAME, sheet_row(sheet, i), cause);
    }
}
