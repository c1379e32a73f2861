#include "core/report/rates.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/sheet_values.h"
#include "core/parse/site_sheet.h"
#include "core/report/list.h"

#define FILE_NAME "rates.csv"

enum { RESOURCE, PRICE, CURRENCY, TYPE, CLUSTER, FROM, TO, REQUIRED = TYPE, CODE_LETTERS = 3 };
static const char *const COLUMNS[] = {[RESOURCE] = "resource",
                                      [PRICE] = "price",
                                      [CURRENCY] = "currency",
                                      [TYPE] = "type",
                                      [CLUSTER] = "cluster",
                                      [FROM] = "from",
                                      [TO] = "to",
                                      NULL};
static const char *const RESOURCES[] = {"cpu", "gpu", "node", "billing", "storage", NULL};

static bool read_day(const Sheet *sheet, const SheetRow *row, int column, gint64 *day, GError **error)
{
    Timestamp time;
    if (sheet_says_nothing(row->cells[column]))
        return true;
    if (!sheet_parse_time(COLUMNS[column], row->cells[column], sheet_date_order(sheet, FROM, TO), &time,
                          error))
        return false;
    *day = time.seconds / DAY_S;
    return true;
}

/* Rows after the first may leave it out. */
static char *read_currency(const char *cell, const char *before, GError **error)
{
    g_autofree char *code = g_ascii_strup(cell ? cell : before ? before : "", -1);
    if (strlen(code) != CODE_LETTERS || strspn(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != CODE_LETTERS)
        error_set(error, ERROR_INPUT, "currency: \"%s\" is not a code such as BRL, CZK or EUR",
                  cell ? cell : "");
    else if (before && strcmp(code, before) != 0)
        error_set(error, ERROR_INPUT, "its currency is %s, but the rows above have %s; keep to one", code,
                  before);
    else
        return g_steal_pointer(&code);
    return NULL;
}

static json_t *read_row(const Sheet *sheet, const SheetRow *row, const json_t *rates, GError **error)
{
    const char *const *cells = row->cells;
    int resource;
    double price;
    gint64 first = 0, last = G_MAXINT32;
    if (!cells[RESOURCE] || !cells[PRICE]) {
        error_set(error, ERROR_INPUT, "it needs both a resource and a price");
        return NULL;
    }
    if (!text_choose(COLUMNS[RESOURCE], cells[RESOURCE], RESOURCES, &resource, error) ||
        !number_parse(cells[PRICE], sheet_decimal_mark(sheet, PRICE, PRICE), &price, error) ||
        !read_day(sheet, row, FROM, &first, error) || !read_day(sheet, row, TO, &last, error))
        return NULL;
    if (last < first) {
        error_set(error, ERROR_INPUT, "to (%s) is before from (%s)", cells[TO], cells[FROM]);
        return NULL;
    }
    g_autofree char *currency =
        read_currency(cells[CURRENCY], member_text(json_array_get(rates, 0), "currency"), error);
    if (!currency)
        return NULL;
    return json_pack(
        "{s:s, s:f, s:s, s:o, s:o, s:I, s:I}", "resource", RESOURCES[resource], "price", price, "currency",
        currency, "type", json_text(sheet_says_nothing(cells[TYPE]) ? NULL : cells[TYPE]), "cluster",
        json_text(sheet_says_nothing(cells[CLUSTER]) ? NULL : cells[CLUSTER]), "first", first, "last", last);
}

/* Notes may stand beside the prices, but a price that lost its type or its dates would hold for all. */
static bool check_headings(const Sheet *sheet, GError **error)
{
    for (guint i = 0; i < sheet->ignored->len; i++) {
        g_autofree char *lower = g_ascii_strdown(sheet->ignored->pdata[i], -1);
        if (g_regex_match_simple("typ|gpu|system|from|since|start|until|date", lower, 0, 0))
            return fail(error, ERROR_INPUT, "the column \"%s\" is not used; call it type, from or to",
                        (char *)sheet->ignored->pdata[i]);
    }
    return true;
}

json_t *rates_read(const Settings *settings, json_t *problems)
{
    /* Settling the dates and the decimal mark reads all rows for each. No price list is longer. */
    enum { MOST_RATES = 1000 };
    json_t *rates = json_array();
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    g_autoptr(GError) cause = NULL;
    if (sheet && sheet->rows->len > MOST_RATES) {
        error_set(&cause, ERROR_INPUT, "it passes the limit of %d rows", MOST_RATES);
        site_sheet_reject(problems, FILE_NAME, NULL, cause);
        return rates;
    }
    if (sheet && !check_headings(sheet, &cause))
        site_sheet_reject(problems, FILE_NAME, NULL, cause);
    g_clear_error(&cause);
    for (guint i = 0; sheet && i < sheet->rows->len; i++, g_clear_error(&cause))
        if (json_array_append_new(rates, read_row(sheet, sheet_row(sheet, i), rates, &cause)) != 0)
            site_sheet_reject(problems, FILE_NAME, sheet_row(sheet, i), cause);
    return rates;
}

static bool fits(const json_t *rate, const char *name, const char *text)
{
    return !member(rate, name) || (text && g_ascii_strcasecmp(member_text(rate, name), text) == 0);
}

static int precision(const json_t *rate)
{
    return 2 * (member(rate, "type") != NULL) + (member(rate, "cluster") != NULL);
}

json_t *rates_find(const json_t *rates, const char *resource, const char *type, const char *cluster,
                   gint64 day)
{
    json_t *rate, *best = NULL;
    list_foreach(rates, rate)
        if (member_is(rate, "resource", resource) && fits(rate, "type", type) &&
            fits(rate, "cluster", cluster) && day >= member_int(rate, "first", 0) &&
            day <= member_int(rate, "last", 0) && precision(rate) >= precision(best))
            best = rate;
    return best;
}
