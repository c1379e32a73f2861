/* One row of GPFS's mmrepquota or mmlsquota, in whichever form it was printed. */
#pragma once

#include "core/import/storage/figures.h"
#include "core/import/storage/lines.h"

typedef struct {
    const char *type;                        /* USR, GRP or FILESET */
    const char *filesystem, *name, *fileset; /* each may be NULL */
    QuotaCells cells[MEASURES];
    Unit unit;
} GpfsRow;

bool gpfs_add(const Line *line, GpfsRow row, GError **error);
