#include "core/people/directory.h"

#include "core/people/groups.h"

Directory *directory_load(Db *db, GroupSource source, GError **error)
{
    g_autoptr(Query) query = query_new("group_directory");
    groups_define(query, source, OF_DAYS);
    json_t *groups = query_objects(query, db, error), *group;
    if (!groups)
        return NULL;
    Directory *directory = g_new(Directory, 1);
    *directory = (Directory){groups, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    size_t index;
    json_array_foreach(groups, index, group)
        g_hash_table_insert(directory->by_name, g_utf8_strdown(member_text(group, "group"), -1), group);
    json_array_foreach(groups, index, group)
        g_hash_table_insert(directory->by_name, g_strdup(member_text(group, "group")), group);
    return directory;
}

void directory_free(Directory *directory)
{
    g_hash_table_unref(directory->by_name);
    json_decref(directory->groups);
    g_free(directory);
}

json_t *directory_find(const Directory *directory, const char *name)
{
    json_t *group = g_hash_table_lookup(directory->by_name, name);
    g_autofree char *lower = group ? NULL : g_utf8_strdown(name, -1);
    return group ? group : g_hash_table_lookup(directory->by_name, lower);
}

const char *directory_spelling(const Directory *directory, const char *name)
{
    const json_t *group = directory_find(directory, name);
    return group ? member_text(group, "group") : name;
}

bool directory_is_under(const Directory *directory, const char *name, const char *top)
{
    /* The people file and Slurm may, between them, make a circle. */
    for (size_t steps = 0; name && steps <= json_array_size(directory->groups); steps++) {
        if (g_str_equal(name, top))
            return true;
        name = member_text(g_hash_table_lookup(directory->by_name, name), "parent");
    }
    return false;
}
