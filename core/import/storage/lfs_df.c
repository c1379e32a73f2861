/* Lustre's `lfs df`, and `lfs df -i`: a row for each target, and then their summary. */
#include <string.h>

#include "core/import/storage/df_table.h"
#include "core/import/storage/formats.h"

typedef struct {
    DfTable table;
    gint64 header_line; /* of a table whose summary is still to come; else 0 */
    bool lacks_target;
} LfsDf;

static void end_table(Report *report, LfsDf *df, gint64 next_header)
{
    if (df->header_line)
        report_reject(report, df->header_line,
                      "this table has no filesystem_summary; it may have been cut short");
    df->header_line = next_header;
    df->lacks_target = false;
}

static bool read_line(Line *line, void *state, GError **error)
{
    LfsDf *df = state;
    if (df_table_read_header(&df->table, line)) {
        end_table(line->report, df, line->number);
        return true;
    }
    if (!df->table.width)
        return line_pass_over(line, error);
    if (!g_str_has_prefix(line->text->str, "filesystem")) {
        /* A target that does not answer has a colon and the cause in the place of its figures. */
        df->lacks_target |= !g_ascii_isdigit(*line_word(line, 1)) && is_lustre_target(line_word(line, 0));
        return is_lustre_target(line_word(line, 0)) ||
               fail(error, ERROR_INPUT, "it is no target and no summary");
    }
    df->header_line = 0;
    Entry entry;
    if (!df_table_read_row(&df->table, line, &entry, error))
        return false;
    for (int measure = 0; measure < MEASURES; measure++)
        entry.amounts[measure].incomplete = df->lacks_target && entry.amounts[measure].used != NOT_GIVEN;
    report_add(line->report, &entry);
    return true;
}

static bool read_lfs_df(Report *report, GError **error)
{
    LfsDf df = {0};
    if (!lines_read(report, read_line, &df, error))
        return false;
    end_table(report, &df, 0);
    return true;
}

const StorageFormat LFS_DF_FORMAT = {.signature = "^\\h*UUID\\h+(1K-blocks|bytes|Inodes)\\h",
                                     .read = read_lfs_df};
