#include "core/parse/site_sheet.h"

#include <string.h>

#include "core/base/text.h"

static void add_problem(json_t *problems, const char *file, gint64 line, const char *kind, const char *cause)
{
    json_array_append_new(problems, json_pack("{s:o, s:o, s:s, s:o}", "file", json_text(file), "line",
                                              line ? json_integer(line) : json_null(), "kind", kind,
                                              "subject", json_text(cause)));
}

/* A problem has its file and its line apart from its cause. */
static void add_unreadable(json_t *problems, const char *file, const char *path, const char *message)
{
    gint64 line = 0;
    if (g_str_has_prefix(message, path)) {
        message += strlen(path);
        if (text_skip(&message, ':'))
            text_read_digits(&message, &line);
        message += strspn(message, ": ");
    }
    add_problem(problems, file, line, "unreadable", message);
}

Sheet *site_sheet_read(const Settings *settings, const char *file, const SheetLayout *layout,
                       json_t *problems)
{
    g_autofree char *path = settings->content ? g_build_filename(settings->content, file, NULL) : NULL;
    g_autoptr(GError) cause = NULL;
    Sheet *sheet = path && g_file_test(path, G_FILE_TEST_EXISTS) ? sheet_read(path, layout, &cause) : NULL;
    if (cause)
        add_unreadable(problems, file, path, cause->message);
    return sheet;
}

void site_sheet_reject(json_t *problems, const char *file, const SheetRow *row, const GError *cause)
{
    add_problem(problems, file, row ? row->line : 0, row ? "bad_row" : "unreadable", cause->message);
}

void site_sheet_check_headings(const Sheet *sheet, const char *file, const char *const *columns,
                               const char *const *stems, json_t *problems)
{
    for (guint i = 0; i < sheet->ignored->len; i++) {
        const char *heading = sheet->ignored->pdata[i], *const *stem = stems;
        g_autofree char *lower = g_ascii_strdown(heading, -1);
        while (*stem && !strstr(lower, *stem))
            stem++;
        if (!*stem)
            continue;
        g_autofree char *list = g_strjoinv(", ", (char **)columns);
        const char *nearest = text_nearest(lower, columns);
        g_autoptr(GError) cause = NULL;
        if (strstr(nearest, *stem))
            error_set(&cause, ERROR_INPUT, "the column \"%s\" is not used; did you mean %s?", heading,
                      nearest);
        else
            error_set(&cause, ERROR_INPUT, "the column \"%s\" is not used; the columns are %s", heading,
                      list);
        site_sheet_reject(problems, file, NULL, cause);
    }
}

void site_problem_add(json_t *problems, const char *file, gint64 line, const char *cause)
{
    add_problem(problems, file, line, "fault", cause);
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
