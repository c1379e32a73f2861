#include "core/storage/rankings.h"

#include "core/base/cell.h"
#include "core/storage/storage.h"
#include "core/storage/timeline.h"

enum { RANKED = 10, RANKED_IN_TEXT = 3 };

/* Where the capacities are unknown: one stripe of Lustre, and what its guides call a small file. */
#define SMALL_FILE_BYTES (1024.0 * 1024)

/* Of the files in use. Fewer would free too little to be worth packing. */
#define MANY_FILES 0.01

static int by_amount(const json_t *a, const json_t *b, const char *name)
{
    int order = g_strcmp0(member_text(a, "filesystem"), member_text(b, "filesystem"));
    return order ? order : member_compare(b, a, name);
}

static int most_files_first(const json_t *a, const json_t *b)
{
    return by_amount(a, b, "files");
}

static int most_bytes_first(const json_t *a, const json_t *b)
{
    return by_amount(a, b, "bytes");
}

json_t *rankings_small_files(const Holdings *holdings, const Selection *selection, GError **error)
{
    g_autoptr(json_t) users =
        storage_rows(holdings, selection, &(StorageKeys){true, {1, {KEY_USER}}}, NULL, error);
    g_autoptr(GPtrArray) capacities = users ? timelines_of_capacity(holdings, selection, error) : NULL;
    if (!capacities)
        return NULL;
    g_autoptr(json_t) totals = json_object();
    size_t index;
    json_t *user, *small = json_array();
    json_array_foreach(users, index, user) {
        const char *filesystem = member_text(user, "filesystem");
        json_object_set_new(totals, filesystem,
                            json_real(member_number(totals, filesystem) + member_number(user, "files")));
    }
    json_array_foreach(users, index, user) {
        const char *filesystem = member_text(user, "filesystem");
        double files = member_number(user, "files"),
               inodes = timelines_capacity(capacities, filesystem, MEASURE_FILES);
        double even = inodes > 0 ? timelines_capacity(capacities, filesystem, MEASURE_BYTES) / inodes : 0;
        if (!member(user, "bytes") || files < MANY_FILES * member_number(totals, filesystem) ||
            member_number(user, "bytes") >= files * (even > 0 ? even / 2 : SMALL_FILE_BYTES))
            continue;
        json_object_del(user, "departed");
        json_object_set_new(user, "share", json_ratio(files, member_number(totals, filesystem)));
        json_object_set_new(user, "mean_file_bytes", json_ratio(member_number(user, "bytes"), files));
        json_object_set_new(user, "even_file_bytes", even > 0 ? json_real(even) : json_null());
        json_array_append(small, user);
    }
    json_sort(small, most_files_first);
    return small;
}

/* Appends the first rows of each file system and measure that have some `amount`. */
static void append_first(json_t *list, const json_t *rows, const char *amount, guint most)
{
    const json_t *first = NULL;
    json_t *row;
    size_t index, start = 0;
    json_array_foreach(rows, index, row) {
        if (!member_is(first, "filesystem", member_text(row, "filesystem")) ||
            g_strcmp0(member_text(first, "measure"), member_text(row, "measure")) != 0) {
            first = row;
            start = index;
        }
        if (index - start < most && member_number(row, amount) > 0)
            json_array_append(list, row);
    }
}

static void note(const json_t *growers, const json_t *small, Table *table)
{
    g_autoptr(json_t) rows = json_array();
    append_first(rows, growers, "growth", RANKED_IN_TEXT);
    append_first(rows, small, "files", RANKED_IN_TEXT);
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        g_autofree char *text = cell_fill(
            member(row, "measure")
                ? "{filesystem}: {user} grew by {~growth} since {from}"
                : "{filesystem}: {user} holds {share} of the files, of {mean_file_bytes} on average",
            row);
        table_add_footnote(table, "%s", text);
    }
}

bool rankings_tabulate(const Holdings *holdings, const Selection *selection, Table *table, GError **error)
{
    const Selection at_end = selection_up_to_end(selection);
    g_autoptr(json_t) groups =
        storage_rows(holdings, &at_end, &(StorageKeys){true, {1, {KEY_GROUP}}}, NULL, error);
    g_autoptr(json_t) of_users = groups ? storage_growth(holdings, &at_end, VIEW_USERS, error) : NULL;
    g_autoptr(json_t) of_groups = of_users ? storage_growth(holdings, &at_end, VIEW_GROUPS, error) : NULL;
    g_autoptr(json_t) small = of_groups ? rankings_small_files(holdings, &at_end, error) : NULL;
    if (!small)
        return false;
    json_t *growers = json_array(), *smallest = json_array();
    append_first(growers, of_users, "growth", RANKED);
    append_first(growers, of_groups, "growth", RANKED);
    append_first(smallest, small, "files", RANKED);
    json_sort(groups, most_bytes_first);
    table_set(table, "groups", g_steal_pointer(&groups));
    table_set(table, "growers", growers);
    table_set(table, "small_files", smallest);
    note(of_users, small, table);
    return true;
}
