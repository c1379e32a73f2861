#include "core/import/site_sheet.h"

static void add_problem(json_t *problems, const char *file, const SheetRow *row, const GError *cause)
{
    json_array_append_new(problems,
                          json_pack("{s:s, s:o, s:s, s:o}", "file", file, "line",
                                    row ? json_integer(row->line) : json_null(), "kind",
                                    row ? "bad_row" : "unreadable", "subject", json_text(cause->message)));
}

Sheet *site_sheet_read(const Settings *settings, const char *file, const SheetLayout *layout,
                       json_t *problems)
{
    g_autofree char *path = settings->content ? g_build_filename(settings->content, file, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    Sheet *sheet = path && g_file_test(path, G_FILE_TEST_EXISTS) ? sheet_read(path, layout, &cause) : NULL;
    if (cause)
        add_problem(problems, file, NULL, cause);
    return sheet;
}

void site_sheet_reject(json_t *problems, const char *file, const SheetRow *row, const GError *cause)
{
    add_problem(problems, file, row, cause);
}

void site_sheet_note(const json_t *problems, Table *table)
{
    size_t index;
    const json_t *problem;
    json_array_foreach(problems, index, problem) {
        int line = (int)member_int(problem, "line", 0);
        table_add_footnote(table, "Warning: %s%s%.0d: %s", member_text(problem, "file"), line ? ":" : "",
                           line, member_text(problem, "subject"));
    }
}
