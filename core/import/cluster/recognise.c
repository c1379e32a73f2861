#include "core/import/cluster/recognise.h"

#include <string.h>

#include "core/import/cluster/blocks.h"
#include "core/import/cluster/grid.h"

static bool refuse_unknown(const SavedFile *file, GError **error)
{
    const char *first = "";
    for (guint i = 0; i < file->lines->len && !*first; i++)
        first = saved_file_line(file, i) + strspn(saved_file_line(file, i), " \t");
    const char *cause = !*first ? "it is empty, so the command that wrote it may have failed"
                        : *first == '{'
                            ? "it is JSON; save the command's text, without --json"
                            : "it is not the output of scontrol show, or that of sacctmgr, sshare, "
                              "squeue or sprio with its header";
    return fail(error, ERROR_INPUT, "%s: %s; see quipu import cluster --help", file->name, cause);
}

/* A title can look like a padded header, so those are the last resort. */
static bool find_start(SavedFile *file, Grid **grid, guint *start)
{
    for (int padded = 0; padded <= 1; padded++)
        for (*start = 0; *start < MIN(file->lines->len, SAVED_TITLE_LINES); ++*start) {
            const char *line = saved_file_line(file, *start);
            file->format = blocks_recognise(line);
            if (!file->format && (*grid = grid_recognise(line, padded)))
                file->format = grid_format(*grid);
            if (file->format)
                return true;
        }
    return false;
}

bool recognise_and_read(SavedFile *file, GError **error)
{
    g_autoptr(Grid) grid = NULL;
    guint start;
    if (!find_start(file, &grid, &start))
        return refuse_unknown(file, error);
    const SavedFormat *format = file->format;
    if (format->refusal)
        return fail(error, ERROR_INPUT, "%s: %s", file->name, format->refusal);
    if (!format->read)
        return true;
    if (!(grid ? grid_read(grid, file, start, error) : blocks_read(file, start, error)))
        return false;
    if (file->records == 0 && file->rejects->len > 0)
        return fail(error, ERROR_INPUT, "%s; no other row could be read either",
                    (char *)file->rejects->pdata[0]);
    return file->records > 0 || format->may_be_empty ||
           saved_file_refuse(file, 0, error,
                             "it has no rows, so it is cut short, or Slurm hid them from its user");
}
