#include "core/utilisation/inventory_file.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/sheet_values.h"

#define FILE_NAME "inventory.csv"

enum { KIND, CLUSTER, SET, NODES, COUNT, CPUS, GPUS, FROM, TO, ACCESS, OWNER, DESCRIPTION };
static const char *const COLUMNS[] = {"kind",          "cluster",       "set",  "nodes", "count",
                                      "cpus_per_node", "gpus_per_node", "from", "to",    "access",
                                      "owner",         "description",   NULL};
static const char *const STEMS[] = {"cpu",  "gpu",   "core",  "node",  "host", "start", "end",
                                    "date", "since", "until", "group", "type", "name",  NULL};

/* The first three are in the order of EntryKind. */
static const char *const KINDS[] = {"nodes", "maintenance", "reservation", "outage", NULL};
static const char *const ACCESSES[] = {"open", "dedicated", NULL};

/* Every name is held in memory, at each request. */
enum { MOST_NAMES = 5 * MOST_NODES, MOST_PER_NODE = 1000000 };

typedef struct {
    Zone *zone;
    const char *const *clusters;
    DateOrder date_order;
    DecimalMark mark;
} Reading;

static bool read_words(const Reading *reading, Entry *entry, GError **error)
{
    const char *const *cells = entry->row->cells;
    int kind = ENTRY_NODES, access = 0, cluster = 0;
    if (!reading->clusters[0])
        return fail(error, ERROR_INPUT, "no cluster is known yet; import or collect its jobs first");
    if (!cells[CLUSTER] && reading->clusters[1])
        return fail(error, ERROR_INPUT, "it names no cluster, and the site has several");
    if ((cells[KIND] && !text_choose(COLUMNS[KIND], cells[KIND], KINDS, &kind, error)) ||
        (cells[ACCESS] && !text_choose(COLUMNS[ACCESS], cells[ACCESS], ACCESSES, &access, error)) ||
        (cells[CLUSTER] &&
         !text_choose(COLUMNS[CLUSTER], cells[CLUSTER], reading->clusters, &cluster, error)))
        return false;
    entry->kind = kind > ENTRY_RESERVATION ? ENTRY_MAINTENANCE : (EntryKind)kind;
    entry->cluster = reading->clusters[cluster];
    entry->set = cells[SET];
    entry->traits[TRAIT_ACCESS] = cells[ACCESS] ? ACCESSES[access] : NULL;
    entry->traits[TRAIT_OWNER] = cells[OWNER];
    entry->traits[TRAIT_DESCRIPTION] = cells[DESCRIPTION];
    return true;
}

static bool is_digits(const char *text)
{
    return !text[strspn(text, "0123456789")];
}

/* A day with no time is included whole, so as an end it means the next midnight. */
static bool read_instant(const Reading *reading, const Entry *entry, int column, bool is_end, gint64 *instant,
                         GError **error)
{
    const char *text = entry->row->cells[column];
    Timestamp time;
    if (!sheet_parse_time(COLUMNS[column], text, reading->date_order, &time, error))
        return false;
    /* A spreadsheet may save a day as a whole number, or with 00:00. Only a stop is likely to end then. */
    bool is_day =
        !time.has_time || is_digits(text) || (entry->kind == ENTRY_NODES && time.seconds % DAY_S == 0);
    if (time.absolute)
        *instant = time.seconds;
    else if (!is_day)
        *instant = zone_instants(reading->zone, time.seconds).first;
    else
        *instant = zone_day_start(reading->zone, (Day)(time.seconds / DAY_S) + is_end);
    return true;
}

static bool read_span(const Reading *reading, Entry *entry, GError **error)
{
    const char *const *cells = entry->row->cells;
    bool has_from = !sheet_says_nothing(cells[FROM]), has_to = !sheet_says_nothing(cells[TO]);
    bool is_passing = entry->kind != ENTRY_NODES;
    entry->span = ALWAYS;
    if (is_passing && !has_from)
        return fail(error, ERROR_INPUT, "a %s needs from, as 2023-10-27 08:00", KINDS[entry->kind]);
    if ((has_from && !read_instant(reading, entry, FROM, false, &entry->span.from, error)) ||
        ((has_to || is_passing) &&
         !read_instant(reading, entry, has_to ? TO : FROM, true, &entry->span.to, error)))
        return false;
    if (!span_is_empty(entry->span))
        return true;
    return has_to
               ? fail(error, ERROR_INPUT, "to (%s) is not after from (%s)", cells[TO], cells[FROM])
               : fail(error, ERROR_INPUT, "a %s that starts at a time of day needs to", KINDS[entry->kind]);
}

static bool read_count(const Reading *reading, const char *what, const char *text, gint64 most, gint64 *count,
                       GError **error)
{
    if (sheet_says_nothing(text))
        return true;
    if (number_parse_count(text, reading->mark, count, error))
        return *count <= most ||
               fail(error, ERROR_INPUT, "%s passes the limit of %" G_GINT64_FORMAT, what, most);
    g_prefix_error(error, "%s: ", what);
    return false;
}

static bool read_nodes(const Reading *reading, Entry *entry, GError **error)
{
    const char *const *cells = entry->row->cells, *nodes = cells[NODES], *count = cells[COUNT];
    /* A bare number under "nodes" can only be how many there are. */
    if (nodes && !count && is_digits(nodes))
        count = g_steal_pointer(&nodes);
    if (!read_count(reading, COLUMNS[COUNT], count, MOST_NODES, &entry->count, error) ||
        !read_count(reading, COLUMNS[CPUS], cells[CPUS], MOST_PER_NODE, &entry->cpus, error) ||
        !read_count(reading, COLUMNS[GPUS], cells[GPUS], MOST_PER_NODE, &entry->gpus, error))
        return false;
    if (entry->kind != ENTRY_NODES && (entry->count || entry->cpus || entry->gpus))
        return fail(error, ERROR_INPUT, "a %s takes whole nodes, by name; leave its numbers empty",
                    KINDS[entry->kind]);
    if (!entry->cpus && (entry->count || entry->gpus))
        return fail(error, ERROR_INPUT, "it has no cpus_per_node");
    if (!nodes && entry->cpus && (entry->set || !entry->count))
        return fail(error, ERROR_INPUT,
                    "it names no nodes; write them as cpu[01-08], or as cpu* with a count");
    if (!nodes && !entry->cpus)
        return true;
    if (!(entry->nodes = node_pattern_new(nodes ? nodes : "*", error)))
        return false;
    guint names = entry->nodes->names->len;
    if (entry->nodes->globs->len)
        return !entry->cpus || (entry->count && !names) ||
               fail(error, ERROR_INPUT, "nodes that go by a wildcard need a count, and a row of their own");
    if (entry->count && entry->count != names)
        return fail(error, ERROR_INPUT, "count is %s, but \"%s\" names %u", count, nodes, names);
    entry->count = 0;
    return true;
}

static void entry_clear(void *data)
{
    g_clear_pointer(&((Entry *)data)->nodes, node_pattern_free);
}

InventoryFile *inventory_file_read(const Settings *settings, Zone *zone, const char *const *clusters,
                                   json_t *problems)
{
    InventoryFile *file = g_new(InventoryFile, 1);
    *file =
        (InventoryFile){site_sheet_read(settings, FILE_NAME, &(SheetLayout){.columns = COLUMNS}, problems),
                        g_array_new(FALSE, FALSE, sizeof(Entry)), problems};
    g_array_set_clear_func(file->entries, entry_clear);
    if (!file->sheet)
        return file;
    site_sheet_check_headings(file->sheet, FILE_NAME, COLUMNS, STEMS, problems);
    const Reading reading = {zone, clusters, sheet_date_order(file->sheet, FROM, TO),
                             sheet_decimal_mark(file->sheet, COUNT, GPUS)};
    for (guint i = 0, names = 0; i < file->sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        Entry entry = {.row = sheet_row(file->sheet, i)};
        if (names > MOST_NAMES) {
            inventory_file_reject(file, &entry, "the rows before it pass the limit of %d names of nodes",
                                  MOST_NAMES);
            break;
        }
        if (read_words(&reading, &entry, &cause) && read_span(&reading, &entry, &cause) &&
            read_nodes(&reading, &entry, &cause)) {
            names += entry.nodes ? entry.nodes->names->len + entry.nodes->globs->len : 0;
            g_array_append_val(file->entries, entry);
        } else {
            site_sheet_reject(problems, FILE_NAME, entry.row, cause);
            entry_clear(&entry);
        }
    }
    return file;
}

void inventory_file_free(InventoryFile *file)
{
    g_array_unref(file->entries);
    g_clear_pointer(&file->sheet, sheet_free);
    g_free(file);
}

void inventory_file_reject(const InventoryFile *file, const Entry *entry, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autoptr(GError) cause = g_error_new_valist(QUIPU_ERROR, ERROR_INPUT, format, values);
    va_end(values);
    site_sheet_reject(file->problems, FILE_NAME, entry->row, cause);
}
