#include "core/import/sacct/layout.h"

#include <string.h>

Layout *layout_new(const char *delimiter, GArray *places)
{
    Layout *layout = g_new0(Layout, 1);
    layout->delimiter = g_strdup(delimiter);
    layout->places = places;
    for (guint i = 0; i < places->len; i++)
        layout->has_free_text |= layout_column(layout, i)->kind->free_text;
    return layout;
}

void layout_free(Layout *layout)
{
    g_free(layout->delimiter);
    g_array_unref(layout->places);
    g_free(layout);
}

bool layout_has(const Layout *layout, const char *column_name)
{
    for (guint i = 0; i < layout_width(layout); i++)
        if (strcmp(layout_column(layout, i)->name, column_name) == 0)
            return true;
    return false;
}

char *layout_missing(const Layout *layout)
{
    static const char *const names[NEEDS] = {
        [NEED_ID] = "JobID",    [NEED_USER] = "User",          [NEED_SUBMIT] = "Submit",
        [NEED_START] = "Start", [NEED_END] = "End or Elapsed", [NEED_CPUS] = "NCPUS"};
    bool met[NEEDS] = {false};
    for (guint i = 0; i < layout_width(layout); i++)
        met[layout_column(layout, i)->need] = true;
    GString *missing = g_string_new(NULL);
    for (Need need = NEED_ID; need < NEEDS; need++)
        if (!met[need])
            g_string_append_printf(missing, "%sno %s column", missing->len ? ", " : "", names[need]);
    return g_string_free(missing, missing->len == 0);
}
