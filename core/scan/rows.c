#include "core/scan/rows.h"

#include <string.h>

#include "core/base/table.h"
#include "core/base/text.h"
#include "core/people/unix_names.h"

static const char *const COLUMNS[] = {"date",  "filesystem", "user",       "group", "bytes",
                                      "files", "byte_limit", "file_limit", NULL};

typedef struct {
    Table *table;
    DayText date;
    const char *filesystem;
} Rows;

bool scan_can_write_name(const char *name)
{
    g_autoptr(GString) written = g_string_new(NULL);
    text_append_visible(written, name, "");
    return *name && strcmp(g_strstrip(written->str), name) == 0;
}

static json_t *new_row(const Rows *rows, Footprint footprint)
{
    return json_pack("{ss ss sI sI}", "date", rows->date.text, "filesystem", rows->filesystem, "bytes",
                     (json_int_t)footprint.bytes, "files", (json_int_t)footprint.files);
}

/* Two ids can have one name, and of two rows for one name an import would not keep both. */
static GHashTable *sum_by_name(GHashTable *holdings, const char *(*name_of)(guint id))
{
    GHashTable *sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, holdings);
    for (Holding *holding; g_hash_table_iter_next(&each, NULL, (void **)&holding);) {
        g_autofree char *number = g_strdup_printf("%u", holding->id);
        const char *known = name_of(holding->id),
                   *name = known && scan_can_write_name(known) ? known : number;
        if (!g_hash_table_contains(sums, name))
            g_hash_table_insert(sums, g_strdup(name), g_new0(Footprint, 1));
        footprint_add(g_hash_table_lookup(sums, name), holding->footprint);
    }
    return sums;
}

static void add_holders(const Rows *rows, const char *column, GHashTable *holdings,
                        const char *(*name_of)(guint id))
{
    g_autoptr(GHashTable) sums = sum_by_name(holdings, name_of);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(sums), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        json_t *row = new_row(rows, *(Footprint *)g_hash_table_lookup(sums, name->data));
        json_object_set_new(row, column, json_string(name->data));
        table_add_row(rows->table, row);
    }
}

static json_t *limit_or_null(gint64 limit)
{
    return limit ? json_integer(limit) : json_null();
}

GString *scan_to_csv(const Scan *scan, Day day, const char *filesystem)
{
    g_autoptr(Table) table = table_new(FORMAT_CSV);
    table_add_columns(table, COLUMNS);
    Rows rows = {.table = table, .date = day_format(day), .filesystem = filesystem};
    add_holders(&rows, "user", scan->tally->users, unix_user_name);
    add_holders(&rows, "group", scan->tally->groups, unix_group_name);
    json_t *whole = new_row(&rows, scan->tally->total);
    json_object_set_new(whole, "byte_limit", limit_or_null(scan->capacity.bytes));
    json_object_set_new(whole, "file_limit", limit_or_null(scan->capacity.files));
    table_add_row(table, whole);
    return table_finish(table);
}
