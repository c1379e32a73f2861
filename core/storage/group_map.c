#include "core/storage/group_map.h"

#include <string.h>

#include "core/base/text.h"
#include "core/parse/site_sheet.h"

#define FILE_NAME "storage-groups.csv"

enum { KIND, NAME, GROUP, FILESYSTEM, REQUIRED = FILESYSTEM };
static const char *const COLUMNS[] = {
    [KIND] = "kind", [NAME] = "name", [GROUP] = "group", [FILESYSTEM] = "filesystem", NULL};

/* As in the type storage_kind. */
static const char *const KINDS[] = {"project", "fileset", "directory", "group", NULL};

struct GroupMap {
    const Directory *directory;
    GHashTable *groups; /* by key_of() */
};

/* A path's letter case matters. Elsewhere a capital is only the spreadsheet's. */
static char *key_of(const char *filesystem, const char *kind, const char *name)
{
    bool is_path = strcmp(kind, "directory") == 0;
    g_autofree char *place = g_utf8_strdown(filesystem ? filesystem : "", -1);
    g_autofree char *holder = is_path ? g_strdup(name) : g_utf8_strdown(name, -1);
    for (size_t length = strlen(holder); is_path && length > 1 && holder[length - 1] == '/';)
        holder[--length] = '\0';
    return g_strjoin("\n", place, kind, holder, NULL);
}

static bool read_row(GroupMap *map, const SheetRow *row, GError **error)
{
    for (int column = 0; column < REQUIRED; column++)
        if (!row->cells[column])
            return fail(error, ERROR_INPUT, "it has no %s", COLUMNS[column]);
    int kind;
    if (!text_choose("kind", row->cells[KIND], KINDS, &kind, error))
        return false;
    g_autofree char *key = key_of(row->cells[FILESYSTEM], KINDS[kind], row->cells[NAME]);
    const char *group = directory_spelling(map->directory, row->cells[GROUP]);
    const char *known = g_hash_table_lookup(map->groups, key);
    if (known)
        return strcmp(known, group) == 0 || fail(error, ERROR_INPUT, "the %s %s belongs to %s already",
                                                 KINDS[kind], row->cells[NAME], known);
    g_hash_table_insert(map->groups, g_steal_pointer(&key), g_strdup(group));
    return true;
}

GroupMap *group_map_read(const Settings *settings, const Directory *directory, json_t *problems)
{
    GroupMap *map = g_new(GroupMap, 1);
    *map = (GroupMap){directory, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_autoptr(Sheet) sheet =
        site_sheet_read(settings, FILE_NAME, &(SheetLayout){COLUMNS, .required = REQUIRED}, problems);
    for (guint i = 0; sheet && i < sheet->rows->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (!read_row(map, sheet_row(sheet, i), &cause))
            site_sheet_reject(problems, FILE_NAME, sheet_row(sheet, i), cause);
    }
    return map;
}

void group_map_free(GroupMap *map)
{
    g_hash_table_unref(map->groups);
    g_free(map);
}

static const char *look_up(const GroupMap *map, const char *filesystem, const char *kind, const char *name)
{
    g_autofree char *here = key_of(filesystem, kind, name), *anywhere = key_of(NULL, kind, name);
    const char *group = g_hash_table_lookup(map->groups, here);
    return group ? group : g_hash_table_lookup(map->groups, anywhere);
}

const char *group_map_find(const GroupMap *map, const char *filesystem, const char *kind, const char *name)
{
    bool is_path = strcmp(kind, "directory") == 0;
    const char *group = look_up(map, filesystem, kind, name);
    g_autofree char *above = g_strdup(name);
    for (char *slash; is_path && !group && (slash = strrchr(above, '/'));) {
        *slash = '\0';
        group = look_up(map, filesystem, kind, *above ? above : "/");
    }
    g_autofree char *last = is_path ? g_path_get_basename(name) : g_strdup(name);
    return group ? group : member_text(directory_find(map->directory, last), "group");
}
