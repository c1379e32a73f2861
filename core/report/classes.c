#include "core/report/classes.h"

#include <fnmatch.h>
#include <string.h>

#include "core/parse/site_sheet.h"

#define FILE_NAME "partition-classes.csv"

enum { PATTERN, CLASS, REQUIRED };
static const char *const COLUMNS[] = {"partition", "class", NULL};

Classes *classes_read(const Settings *settings, json_t *problems)
{
    Sheet *sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        const SheetRow *row = sheet_row(sheet, i);
        if (row->cells[PATTERN] && row->cells[CLASS])
            continue;
        g_autoptr(GError) cause = NULL;
        error_set(&cause, ERROR_INPUT, "it needs both a partition, such as short-*, and a class");
        site_sheet_reject(problems, FILE_NAME, row, cause);
    }
    return sheet;
}

char *classes_of(const Classes *classes, const char *partition)
{
    for (guint i = 0; classes && i < classes->rows->len; i++) {
        const char *const *cells = sheet_row(classes, i)->cells;
        if (cells[PATTERN] && cells[CLASS] && fnmatch(cells[PATTERN], partition, FNM_CASEFOLD) == 0)
            return g_strdup(cells[CLASS]);
    }
    return g_strndup(partition, strcspn(partition, "-_"));
}

bool classes_is_ondemand(const Classes *classes, const char *partition)
{
    static const char *const NAMES[] = {"gui", "ood", "ondemand", NULL};
    g_autofree char *class = classes_of(classes, partition);
    g_autofree char *lower = g_ascii_strdown(class, -1);
    return g_strv_contains(NAMES, lower);
}
