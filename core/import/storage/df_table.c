#include "core/import/storage/df_table.h"

#include <string.h>

#include "core/import/storage/figures.h"

enum { SIZE, USED, FREE, INODES, IUSED, IFREE, PERCENT, DEVICE, MOUNT, OTHER, UNKNOWN };

static int role_of(const char *heading)
{
    static const struct {
        const char *heading;
        int role;
    } ROLES[] = {{"Filesystem", DEVICE}, {"UUID", DEVICE},      {"Size", SIZE},      {"bytes", SIZE},
                 {"Used", USED},         {"Avail", FREE},       {"Available", FREE}, {"Inodes", INODES},
                 {"IUsed", IUSED},       {"IFree", IFREE},      {"Use%", PERCENT},   {"IUse%", PERCENT},
                 {"%iused", PERCENT},    {"Capacity", PERCENT}, {"Mounted", MOUNT},  {"Type", OTHER},
                 {"File", OTHER}};
    for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++)
        if (g_ascii_strcasecmp(heading, ROLES[i].heading) == 0)
            return ROLES[i].role;
    return g_str_has_suffix(heading, "-blocks") ? SIZE : UNKNOWN;
}

/* `1K-blocks`, `512-blocks` or `1MB-blocks`. With -BM the figures repeat its letter. */
static bool read_block_size(const char *heading, Unit *unit)
{
    g_autofree char *size = g_strndup(heading, strlen(heading) - strlen("-blocks"));
    *unit = (Unit){.base = 1024};
    return figure_read(size, (Unit){.bytes = 1, .base = 1024}, &unit->bytes, NULL) && unit->bytes > 0;
}

bool df_table_read_header(DfTable *table, const Line *line)
{
    Unit human = {.bytes = 1, .base = line->report->hints->unit.base};
    DfTable found = {.units = {human, human}};
    for (guint i = 0; i < line->words->len; i++) {
        const char *heading = line_word(line, i);
        int role = role_of(heading);
        if (role == UNKNOWN || found.width == DF_MOST_COLUMNS ||
            (g_str_has_suffix(heading, "-blocks") && !read_block_size(heading, &found.units[MEASURE_BYTES])))
            return false;
        found.roles[found.width++] = role;
        i += role == MOUNT; /* "on" */
    }
    if (found.width > 1)
        *table = found;
    return found.width > 1;
}

static bool suits(int role, const char *word)
{
    bool is_figure = g_ascii_isdigit(*word) && !strpbrk(word, "/:");
    return role > PERCENT || strcmp(word, "-") == 0 ||
           (is_figure && (role == PERCENT) == g_str_has_suffix(word, "%"));
}

/* A device and a mount point may both have spaces, so `extra` words are tried as the device's. */
static bool fits(const DfTable *table, const Line *line, guint extra)
{
    if ((extra && table->roles[0] != DEVICE) ||
        (table->roles[table->width - 1] != MOUNT && table->width + extra != line->words->len))
        return false;
    for (guint i = 0; i < table->width; i++)
        if (!suits(table->roles[i], line_word(line, i + extra)))
            return false;
    return true;
}

static bool read_amount(const char *const *cells, Unit unit, Amount *amount, GError **error)
{
    if (!figure_read(cells[SIZE], unit, &amount->soft, error) ||
        !figure_read(cells[USED], unit, &amount->used, error) ||
        !figure_read(cells[FREE], unit, &amount->available, error))
        return false;
    /* That is how a file system says that it keeps no count, as Btrfs does of its inodes. */
    if (amount->soft == 0)
        *amount = NO_AMOUNT;
    return true;
}

bool df_table_read_row(const DfTable *table, const Line *line, Entry *entry, GError **error)
{
    guint extra = 0;
    while (table->width + extra <= line->words->len && !fits(table, line, extra))
        extra++;
    if (table->width + extra > line->words->len)
        return fail(error, ERROR_INPUT, "it does not have the columns of the header");
    const char *cells[UNKNOWN] = {NULL};
    for (guint i = 0; i < table->width; i++) {
        bool takes_rest = table->roles[i] == MOUNT && i == table->width - 1;
        cells[table->roles[i]] = takes_rest ? line_from_word(line, i + extra) : line_word(line, i + extra);
    }
    *entry = entry_at(line->number);
    entry->owner.filesystem = cells[MOUNT] ? cells[MOUNT] : cells[DEVICE];
    return read_amount(cells + SIZE, table->units[MEASURE_BYTES], &entry->amounts[MEASURE_BYTES], error) &&
           read_amount(cells + INODES, table->units[MEASURE_FILES], &entry->amounts[MEASURE_FILES], error);
}
