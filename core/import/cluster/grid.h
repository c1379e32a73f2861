/* Tables with a header, as sacctmgr, sshare, squeue and sprio print them, or a spreadsheet saves them. */
#pragma once

#include "core/import/cluster/saved_file.h"

typedef struct Grid Grid;

/* If `line` is the header of a known format, with a delimiter or else `padded` with spaces. Else NULL. */
Grid *grid_recognise(const char *line, bool padded);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

const SavedFormat *grid_format(const Grid *grid);

/* Reads the rows under the header, which is the line at `header`. */
bool grid_read(Grid *grid, SavedFile *file, guint header, GError **error);
