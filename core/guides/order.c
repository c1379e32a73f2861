#include "core/guides/order.h"

#include "core/base/text.h"
#include "core/parse/sheet_values.h"
#include "core/parse/site_sheet.h"

#define FILE_NAME "guides.csv"

enum { ID, HIDDEN };
static const char *const COLUMNS[] = {[ID] = "guide", [HIDDEN] = "hidden", NULL};

/* A column called "hide" would otherwise leave its guides in view without a word. */
static const char *const STEMS[] = {"hid", "show", "visib", "ocult", "skry", NULL};

static bool find_id(const char *cell, const char *const *ids, guint *index, GError **error)
{
    if (!cell)
        return fail(error, ERROR_INPUT, "it names no guide");
    for (*index = 0; ids[*index]; ++*index)
        if (g_ascii_strcasecmp(ids[*index], cell) == 0)
            return true;
    return fail(error, ERROR_INPUT, "there is no guide \"%s\"; the nearest is %s", cell,
                text_nearest(cell, ids));
}

static bool read_row(const SheetRow *row, const char *const *ids, bool *listed, GArray *order, GError **error)
{
    guint index;
    bool hidden = false;
    if (!find_id(row->cells[ID], ids, &index, error) ||
        !sheet_parse_flag(COLUMNS[HIDDEN], row->cells[HIDDEN], &hidden, error))
        return false;
    if (listed[index])
        return fail(error, ERROR_INPUT, "%s is listed twice; keep one", ids[index]);
    listed[index] = true;
    if (!hidden)
        g_array_append_val(order, index);
    return true;
}

GArray *order_read(const Settings *settings, const char *const *ids, json_t *problems)
{
    guint count = g_strv_length((char **)ids);
    g_autofree bool *listed = g_new0(bool, count + 1);
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = 1}, problems);
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!read_row(sheet_row(sheet, i), ids, listed, order, &cause))
            site_sheet_reject(problems, FILE_NAME, sheet_row(sheet, i), cause);
    }
    if (sheet)
        site_sheet_check_headings(sheet, FILE_NAME, COLUMNS, STEMS, problems);
    for (guint i = 0; i < count; i++)
        if (!listed[i])
            g_array_append_val(order, i);
    return order;
}
