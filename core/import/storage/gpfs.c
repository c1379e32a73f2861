#include "core/import/storage/gpfs.h"

#include <string.h>

static QuotaCells in_common_terms(QuotaCells cells)
{
    /* Other tools say "none" of a grace that is over; GPFS, of one that has not begun. */
    if (g_strcmp0(cells.grace, "none") == 0)
        cells.grace = NULL;
    /* Usage can fall below zero while the nodes' shares are in doubt. */
    if (cells.used && *cells.used == '-' && g_ascii_isdigit(cells.used[1]))
        cells.used = "[0]";
    return cells;
}

bool gpfs_add(const Line *line, GpfsRow row, GError **error)
{
    const Hints *hints = line->report->hints;
    Entry entry = entry_at(line->number);
    Owner *owner = &entry.owner;
    bool is_fileset = strcmp(row.type, "FILESET") == 0;
    Owners owners = is_fileset ? OWNERS_PROJECTS : owners_named(row.type);
    if (!owners)
        return fail(error, ERROR_INPUT, "its type is \"%s\", not USR, GRP or FILESET", row.type);
    QuotaCells cells[] = {in_common_terms(row.cells[MEASURE_BYTES]),
                          in_common_terms(row.cells[MEASURE_FILES])};
    if (!figure_read_quotas(hints, cells, row.unit, &entry, error) ||
        !hints_name_owner(hints, owners, row.name, owner, error))
        return false;
    owner->filesystem = row.filesystem;
    if (is_fileset) {
        owner->kind = HOLDER_FILESET;
    } else if (owners == OWNERS_GROUPS) {
        owner->share = row.fileset;
    } else if (row.fileset && *row.fileset) {
        owner->kind = HOLDER_FILESET;
        owner->holder = row.fileset;
    }
    report_add(line->report, &entry);
    return true;
}
