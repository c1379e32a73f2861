#include "core/queues/problems.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/cluster/mentions.h"
#include "core/cluster/prose.h"
#include "core/groups/context.h"
#include "core/parse/site_sheet.h"
#include "core/queues/partition_row.h"

typedef struct {
    const Settings *settings;
    Table *table;
    json_t *problems;
    json_t *all_live, *all_retired; /* objects with cluster and name */
    const ProseFile *file;
    GHashTable *retired; /* the names that hold for `file` */
} Check;

static void add_unreadable(const Check *check, const char *path, const char *cause)
{
    json_array_append_new(check->problems, json_pack("{s:o, s:n, s:s, s:o}", "file", json_text(path), "line",
                                                     "kind", "unreadable", "subject", json_text(cause)));
    table_add_footnote(check->table, "Warning: %s: %s", path, cause);
}

static void add_mention(void *data, const char *name, int line)
{
    const Check *check = data;
    bool retired = g_hash_table_contains(check->retired, name);
    /* A retired partition's page may well say so. */
    if (line && g_strcmp0(name, check->file->partition) == 0)
        return;
    json_array_append_new(check->problems,
                          json_pack("{s:o, s:o, s:s, s:o}", "file", json_text(check->file->path), "line",
                                    line ? json_integer(line) : json_null(), "kind",
                                    retired ? "retired_partition" : "unknown_partition", "subject",
                                    json_text(name)));
    table_add_footnote(check->table, "Warning: %s%s%.0d: the partition %s %s", check->file->path,
                       line ? ":" : "", line, name, retired ? "is retired" : "does not exist");
}

static GHashTable *names_in(const json_t *partitions, const char *cluster)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    size_t index;
    const json_t *partition;
    json_array_foreach(partitions, index, partition)
        if (!cluster || g_strcmp0(cluster, member_text(partition, "cluster")) == 0)
            g_hash_table_add(names, (char *)member_text(partition, "name"));
    return names;
}

static gboolean is_spelled(void *name, G_GNUC_UNUSED void *value, void *wanted)
{
    return g_ascii_strcasecmp(name, wanted) == 0;
}

static void check_file(Check *check, const ProseFile *file)
{
    g_autoptr(GHashTable) live = names_in(check->all_live, file->cluster);
    g_autoptr(GHashTable) retired = names_in(check->all_retired, file->cluster);
    check->file = file;
    check->retired = retired;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = prose_read(check->settings, file, &error);
    if (!text)
        add_unreadable(check, file->path, error->message);
    /* Before Slurm has been read, every name would be unknown. */
    if (json_array_size(check->all_live) == 0)
        return;
    if (file->partition && !g_hash_table_find(live, is_spelled, file->partition) &&
        !g_hash_table_find(retired, is_spelled, file->partition))
        add_mention(check, file->partition, 0);
    if (text)
        mentions_find_unknown(text, live, retired, add_mention, check);
}

static bool list_partitions(const QueuesContext *context, const Check *check, GError **error)
{
    g_autoptr(GPtrArray) setups = setups_load(context->db, NULL, error);
    for (guint i = 0; setups && i < setups->len; i++) {
        const Setup *setup = setups->pdata[i];
        size_t index;
        const json_t *partition;
        json_array_foreach(setup->partitions, index, partition)
            json_array_append_new(check->all_live, json_pack("{s:s, s:o}", "cluster", setup->name, "name",
                                                             member_ref(partition, "name")));
        if (!partitions_append_retired(setup, context->scope, check->all_retired, error))
            return false;
    }
    return setups != NULL;
}

bool problems_tabulate(const QueuesContext *context, const json_t *others, Table *table, GError **error)
{
    const Settings *settings = context->settings;
    g_autoptr(json_t) live = json_array();
    g_autoptr(json_t) retired = json_array();
    Check check = {settings, table, json_array(), .all_live = live, .all_retired = retired};
    table_set(table, "problems", check.problems);
    if (!context->scope->admin || !settings->content)
        return true;
    if (!list_partitions(context, &check, error))
        return false;
    if (access(settings->content, R_OK | X_OK) != 0)
        add_unreadable(&check, settings->content, g_strerror(errno));
    g_autoptr(GPtrArray) files = prose_list(settings);
    for (guint i = 0; i < files->len; i++)
        check_file(&check, files->pdata[i]);
    g_autoptr(GError) cause = NULL;
    json_decref(prose_gpu_labels(settings, &cause));
    if (cause)
        add_unreadable(&check, GPU_LABELS_FILE, cause->message);
    g_autoptr(json_t) of_sheets = json_array();
    if (!groups_check_site_files(context->db, settings, of_sheets, error))
        return false;
    json_array_extend(of_sheets, (json_t *)others);
    site_sheet_note(of_sheets, table);
    json_array_extend(check.problems, of_sheets);
    return true;
}
