/* df, and df -i. */
#include <string.h>

#include "core/import/storage/df_table.h"
#include "core/import/storage/formats.h"

typedef struct {
    DfTable table;
    GArray *in_memory; /* of Entry */
} Df;

static bool read_line(Line *line, void *state, GError **error)
{
    static const char *const MEMORY[] = {"tmpfs", "devtmpfs", "udev", "devfs", "efivarfs", "shm", NULL};
    Df *df = state;
    if (df_table_read_header(&df->table, line))
        return true;
    if (!df->table.width)
        return line_pass_over(line, error);
    line_unwrap(line);
    Entry entry;
    if (!df_table_read_row(&df->table, line, &entry, error))
        return false;
    const char *name = entry.owner.filesystem = report_name(line->report, entry.owner.filesystem);
    if (g_strcmp0(name, "-") == 0 || g_strcmp0(name, "total") == 0)
        return true;
    if (g_strv_contains(MEMORY, line_word(line, 0)) && g_strcmp0(name, line->report->hints->filesystem) != 0)
        g_array_append_val(df->in_memory, entry);
    else
        report_add(line->report, &entry);
    return true;
}

static bool read_df(Report *report, GError **error)
{
    g_autoptr(GArray) in_memory = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (!lines_read(report, read_line, &(Df){.in_memory = in_memory}, error))
        return false;
    /* A plain df lists one for each user who is logged in. Alone, they are what was asked for. */
    if (report->readings->len && in_memory->len)
        report_warn(report, "file systems in memory, such as %s, are left out",
                    g_array_index(in_memory, Entry, 0).owner.filesystem);
    else
        for (guint i = 0; i < in_memory->len; i++)
            report_add(report, &g_array_index(in_memory, Entry, i));
    return true;
}

const StorageFormat DF_FORMAT = {
    .signature = "^\\h*(Filesystem|Mounted on|Type|Size|Inodes|\\S+-blocks)\\h(.*\\h)?I?Used\\b",
    .read = read_df,
};
