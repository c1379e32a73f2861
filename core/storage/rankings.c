#include "core/storage/rankings.h"

#include "core/base/number.h"
#include "core/storage/storage.h"

enum { RANKED = 10, RANKED_IN_TEXT = 3 };

/* Where the capacities are unknown: one stripe of Lustre, and what its guides call a small file. */
#define SMALL_FILE_BYTES (1024.0 * 1024)

static double capacity_of(const json_t *filesystems, const char *filesystem, const char *measure)
{
    size_t index;
    const json_t *row;
    json_array_foreach(filesystems, index, row)
        if (member_is(row, "filesystem", filesystem) && member_is(row, "measure", measure))
            return member_number(row, "capacity");
    return 0;
}

static int by_amount(const json_t *a, const json_t *b, const char *name)
{
    int order = g_strcmp0(member_text(a, "filesystem"), member_text(b, "filesystem"));
    double left = member_number(a, name), right = member_number(b, name);
    return order ? order : (left < right) - (left > right);
}

static int most_files_first(const json_t *a, const json_t *b)
{
    return by_amount(a, b, "files");
}

static int most_bytes_first(const json_t *a, const json_t *b)
{
    return by_amount(a, b, "bytes");
}

json_t *rankings_small_files(const Holdings *holdings, const Selection *selection, const json_t *filesystems,
                             GError **error)
{
    g_autoptr(json_t) users = storage_rows(holdings, selection, &(StorageKeys){true, {1, {KEY_USER}}}, NULL, error);
    if (!users)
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
        double files = member_number(user, "files"), inodes = capacity_of(filesystems, filesystem, "files");
        double even = inodes > 0 ? capacity_of(filesystems, filesystem, "bytes") / inodes : 0;
        if (!member(user, "bytes") || member_number(user, "bytes") >= files * (even > 0 ? even : SMALL_FILE_BYTES))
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
        const char *filesystem = member_text(row, "filesystem"), *user = member_text(row, "user");
        if (member_is(row, "measure", "bytes"))
            table_add_footnote(table, "%s: %s grew by %s since %s", filesystem, user,
                               number_format_size(member_number(row, "growth")).text, member_text(row, "from"));
        else if (member(row, "measure"))
            table_add_footnote(table, "%s: %s grew by %.0f files since %s", filesystem, user,
                               member_number(row, "growth"), member_text(row, "from"));
        else
            table_add_footnote(table, "%s: %s holds %.0f%% of the files, of %s on average", filesystem, user,
                               100 * member_number(row, "share"),
                               number_format_size(member_number(row, "mean_file_bytes")).text);
    }
}

bool rankings_tabulate(const Holdings *holdings, const Selection *selection, const json_t *filesystems,
                       Table *table, GError **error)
{
    Selection at_end = *selection;
    at_end.filter.period.has_from = false;
    g_autoptr(json_t) groups = storage_rows(holdings, &at_end, &(StorageKeys){true, {1, {KEY_GROUP}}}, NULL, error);
    g_autoptr(json_t) of_users = groups ? storage_growth(holdings, &at_end, VIEW_USERS, error) : NULL;
    g_autoptr(json_t) of_groups = of_users ? storage_growth(holdings, &at_end, VIEW_GROUPS, error) : NULL;
    g_autoptr(json_t) small = of_groups ? rankings_small_files(holdings, &at_end, filesystems, error) : NULL;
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
