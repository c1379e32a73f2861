#include "core/import/cluster/assemble.h"

#include <string.h>

#include "core/base/text.h"
#include "core/import/cluster/readers.h"
#include "core/parse/host_list.h"

/* The columns that tell a part's rows apart. Rows of the other parts may repeat. */
static const char *const KEYS[PARTS] = {
    [PART_CONFIG] = "",
    [PART_PARTITIONS] = "name",
    [PART_NODES] = "name",
    [PART_QOS] = "name",
    [PART_ASSOCIATIONS] = "account,login,partition",
    [PART_COORDINATORS] = "account,login",
    [PART_NODE_STATES] = "name",
    [PART_QUEUE] = "id",
    [PART_FAIR_SHARES] = "account,login,partition",
};

typedef struct {
    Snapshot *snapshot;
    json_t *seen;             /* rows by part and key */
    json_t *parents;          /* by account, as indentation shows them */
    json_t *default_accounts; /* by login */
} Assembly;

/* The caller frees it. */
static char *key_of(Part part, const json_t *row)
{
    GString *key = g_string_new(snapshot_part_name(part));
    g_auto(GStrv) columns = text_split_list(KEYS[part]);
    for (char **column = columns; *column; column++)
        g_string_append_printf(key, "\n%s", member_text(row, *column) ? member_text(row, *column) : "");
    return g_string_free(key, FALSE);
}

static json_t *find(const Assembly *assembly, Part part, const char *column, const char *value)
{
    g_autoptr(json_t) probe = json_pack("{ss}", column, value);
    g_autofree char *key = key_of(part, probe);
    return json_object_get(assembly->seen, key);
}

static bool is_ours(const Assembly *assembly, const Entry *entry)
{
    return !entry->cluster || g_ascii_strcasecmp(entry->cluster, assembly->snapshot->cluster) == 0;
}

static bool add_entry(Assembly *assembly, SavedFile *file, const Entry *entry, GError **error)
{
    if (entry->part == PART_DEFAULT_ACCOUNTS) {
        json_object_set(assembly->default_accounts, member_text(entry->row, "login"),
                        json_object_get(entry->row, "account"));
        return true;
    }
    g_autofree char *key = KEYS[entry->part] ? key_of(entry->part, entry->row) : NULL;
    json_t *earlier = key ? json_object_get(assembly->seen, key) : NULL;
    if (earlier)
        return json_equal(earlier, entry->row) ||
               saved_file_reject(
                   file, entry->line,
                   "an earlier record has the same name and other values; import one reading of "
                   "one cluster at a time",
                   error);
    if (key)
        json_object_set(assembly->seen, key, entry->row);
    json_array_append(snapshot_rows(assembly->snapshot, entry->part), entry->row);
    return true;
}

/* sshare, and sacctmgr with `tree`, indent each account by one more space than its parent. */
static void learn_parent(Assembly *assembly, GPtrArray *ancestors, const Entry *entry)
{
    if ((entry->part != PART_ASSOCIATIONS && entry->part != PART_FAIR_SHARES) ||
        member_text(entry->row, "login") || (guint)entry->depth > ancestors->len)
        return;
    g_ptr_array_set_size(ancestors, entry->depth);
    if (entry->depth > 0)
        json_object_set(assembly->parents, member_text(entry->row, "account"),
                        ancestors->pdata[entry->depth - 1]);
    g_ptr_array_add(ancestors, json_object_get(entry->row, "account"));
}

static bool add_file(Assembly *assembly, SavedFile *file, GError **error)
{
    for (Part part = 0; part < PARTS; part++)
        if (file->format->parts & 1U << part)
            snapshot_rows(assembly->snapshot, part);
    g_autoptr(GPtrArray) ancestors = g_ptr_array_new();
    guint others = 0;
    for (guint i = 0; i < file->record.entries->len; i++) {
        const Entry *entry = &g_array_index(file->record.entries, Entry, i);
        others += !is_ours(assembly, entry);
        if (!is_ours(assembly, entry))
            continue;
        learn_parent(assembly, ancestors, entry);
        if (!add_entry(assembly, file, entry, error))
            return false;
    }
    if (others)
        saved_file_note(file, "rows of other clusters, left out: %u. Import each with its own --cluster",
                        others);
    return true;
}

static bool leads_to_itself(const Assembly *assembly, const char *account)
{
    /* No tree of accounts is nearly so deep. */
    for (int steps = 0; account && steps < 100; steps++)
        account = member_text(find(assembly, PART_ASSOCIATIONS, "account", account), "parent");
    return account != NULL;
}

static void complete_association(const Assembly *assembly, json_t *row)
{
    const char *account = member_text(row, "account"), *login = member_text(row, "login");
    const char *usual = login ? member_text(assembly->default_accounts, login) : NULL;
    if (usual)
        json_object_set_new(row, "is_default", json_boolean(strcmp(usual, account) == 0));
    if (!login && !member_text(row, "parent"))
        json_object_set(row, "parent", json_object_get(assembly->parents, account));
}

static bool complete_associations(const Assembly *assembly, SavedFile *file, GError **error)
{
    guint orphans = 0;
    for (guint i = 0; i < file->record.entries->len; i++) {
        const Entry *entry = &g_array_index(file->record.entries, Entry, i);
        if (entry->part != PART_ASSOCIATIONS || !is_ours(assembly, entry))
            continue;
        complete_association(assembly, entry->row);
        const char *account = member_text(entry->row, "account");
        const char *above = member_text(entry->row, "login") ? account : member_text(entry->row, "parent");
        orphans += !above && g_strcmp0(account, "root") != 0;
        if (above && !find(assembly, PART_ASSOCIATIONS, "account", above))
            return saved_file_refuse(
                file, entry->line, error,
                "the account \"%s\" has no row of its own, so this is only a part of the tree", above);
        if (above != account && leads_to_itself(assembly, account))
            return saved_file_refuse(file, entry->line, error, "the parents of \"%s\" go round in a circle",
                                     account);
    }
    if (orphans)
        saved_file_note(file,
                        "accounts without a parent: %u. Add the column ParentName, or import sshare's "
                        "output with it",
                        orphans);
    return true;
}

static json_t *partitions_with(const Assembly *assembly, const char *node_list)
{
    g_autoptr(json_t) found = json_object();
    json_t *names = json_array(), *node, *name;
    size_t i, j;
    json_array_foreach(assembly->snapshot->parts[PART_NODES], i, node) {
        if (!host_list_has(node_list, member_text(node, "name")))
            continue;
        json_array_foreach(json_object_get(node, "partitions"), j, name) {
            if (!json_object_get(found, json_string_value(name)))
                json_array_append(names, name);
            json_object_set_new(found, json_string_value(name), json_true());
        }
    }
    return names;
}

static void place_reservations(const Assembly *assembly, Part part)
{
    size_t index;
    json_t *row;
    json_array_foreach(assembly->snapshot->parts[part], index, row)
        if (assembly->snapshot->parts[PART_NODES] && member_text(row, "node_list"))
            json_object_set_new(row, "partitions", partitions_with(assembly, member_text(row, "node_list")));
}

/* The one of `names` that starts with `start`, or null. */
static json_t *only_completion(json_t *names, const char *start)
{
    json_t *found = json_null(), *name;
    size_t index, count = 0;
    json_array_foreach(names, index, name)
        if (g_str_has_prefix(json_string_value(name), start) && count++ == 0)
            found = name;
    return count == 1 ? found : json_null();
}

static void complete_priorities(const Snapshot *snapshot)
{
    g_autoptr(GHashTable) queued = g_hash_table_new(NULL, NULL);
    size_t index;
    json_t *row;
    json_array_foreach(snapshot->parts[PART_QUEUE], index, row)
        g_hash_table_insert(queued, GSIZE_TO_POINTER(json_integer_value(json_object_get(row, "raw_number"))),
                            json_object_get(row, "partitions"));
    json_array_foreach(snapshot->parts[PART_PRIORITIES], index, row) {
        if (json_object_del(row, KEY_PARTITION_IS_CUT) != 0)
            continue;
        json_t *names = g_hash_table_lookup(
            queued, GSIZE_TO_POINTER(json_integer_value(json_object_get(row, "raw_number"))));
        json_object_set(row, "partition", only_completion(names, member_text(row, "partition")));
    }
}

/* A file of partitions that was cut between two of them shows nothing of it, but the nodes do. */
static void note_absent_partition(const Assembly *assembly, SavedFile *file)
{
    size_t i, j;
    json_t *node, *name;
    json_array_foreach(assembly->snapshot->parts[PART_NODES], i, node)
        json_array_foreach(json_object_get(node, "partitions"), j, name)
            if (!find(assembly, PART_PARTITIONS, "name", json_string_value(name))) {
                saved_file_note(
                    file, "it lacks \"%s\", which the node %s is in. If that is hidden, use scontrol -a",
                    json_string_value(name), member_text(node, "name"));
                return;
            }
}

static void note_gaps(const Assembly *assembly, SavedFile *file)
{
    json_t *const *parts = assembly->snapshot->parts;
    const SavedFormat *format = file->format;
    if (format->parts & 1U << PART_PARTITIONS)
        note_absent_partition(assembly, file);
    if (format->parts & 1U << PART_RESERVATIONS && file->records && !parts[PART_NODES])
        saved_file_note(file, "import it together with the nodes, to tell which partitions each one touches");
    if (format->read && !format->parts && !parts[PART_ASSOCIATIONS])
        saved_file_note(file, "it counts only when it is imported together with the associations");
}

bool assemble_snapshot(GPtrArray *files, Snapshot *snapshot, GError **error)
{
    g_autoptr(json_t) seen = json_object(), parents = json_object(), default_accounts = json_object();
    Assembly assembly = {snapshot, seen, parents, default_accounts};
    for (guint i = 0; i < files->len; i++)
        if (!add_file(&assembly, files->pdata[i], error))
            return false;
    for (guint i = 0; i < files->len; i++) {
        if (!complete_associations(&assembly, files->pdata[i], error))
            return false;
        note_gaps(&assembly, files->pdata[i]);
    }
    place_reservations(&assembly, PART_RESERVATIONS);
    place_reservations(&assembly, PART_PAST_RESERVATIONS);
    complete_priorities(snapshot);
    return true;
}
