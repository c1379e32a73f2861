#include "core/groups/context.h"

#include "core/groups/budget_file.h"
#include "core/storage/group_map.h"

bool groups_name_people(const GroupsContext *context, json_t *rows, GError **error)
{
    g_autoptr(GPtrArray) logins = g_ptr_array_new();
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row)
        if (member(row, "user"))
            g_ptr_array_add(logins, (char *)member_text(row, "user"));
    g_ptr_array_add(logins, NULL);
    g_autoptr(Query) query = query_new("person_names");
    query_texts(query, "logins", (const char *const *)logins->pdata);
    g_autoptr(Rows) found = query_rows(query, context->holdings->db, error);
    g_autoptr(json_t) names = json_object();
    for (int i = 0; found && i < rows_count(found); i++)
        json_object_set_new(names, rows_text(found, i, 0), json_text(rows_text(found, i, 1)));
    json_array_foreach(rows, index, row)
        json_object_set_new(row, "name", member_ref(names, member_text(row, "user")));
    return found != NULL;
}

bool groups_check_site_files(Db *db, const Settings *settings, json_t *problems, GError **error)
{
    g_autoptr(Directory) directory = directory_load(db, settings_group_source(settings), error);
    if (!directory)
        return false;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    g_autoptr(GArray) budgets = g_array_new(FALSE, FALSE, sizeof(Budget));
    budget_file_read(settings, directory, budgets, strings, problems);
    group_map_free(group_map_read(settings, directory, problems));
    return true;
}
