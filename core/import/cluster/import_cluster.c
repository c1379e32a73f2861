#include "core/import/cluster/import_cluster.h"

#include <string.h>

#include "core/import/cluster/assemble.h"
#include "core/import/cluster/recognise.h"
#include "core/import/known_clusters.h"
#include "core/store/query.h"
#include "core/store/sources.h"

typedef struct {
    Db *db;
    const ClusterImportOptions *options;
    GPtrArray *files;
    char *cluster; /* once it is settled */
    json_t *notes;
} Import;

static bool read_files(Import *import, char *const *paths, GError **error)
{
    g_autoptr(Zone) zone = zone_new(import->options->timezone, error);
    if (!zone)
        return false;
    for (; *paths; paths++) {
        SavedFile *file = saved_file_open(*paths, zone, import->options->date_order, error);
        if (!file)
            return false;
        g_ptr_array_add(import->files, file);
        if (!recognise_and_read(file, error))
            return false;
    }
    return true;
}

static void add_name(json_t *names, const char *name)
{
    g_autofree char *lower = name ? g_ascii_strdown(name, -1) : NULL;
    if (lower)
        json_object_set_new(names, lower, json_true());
}

/* As the keys of an object. */
static json_t *clusters_in(const SavedFile *file)
{
    json_t *names = json_object();
    add_name(names, file->cluster);
    for (guint i = 0; i < file->record.entries->len; i++)
        add_name(names, g_array_index(file->record.entries, Entry, i).cluster);
    return names;
}

static bool refuse_clusters(const SavedFile *file, json_t *names, const char *next_step, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", json_object_iter_key(at));
    return fail(error, ERROR_INPUT, "%s: it is of the cluster%s %s; %s", file->name,
                json_object_size(names) > 1 ? "s" : "", list->str, next_step);
}

/* Events and past reservations of a shared slurmdbd may all happen to be another cluster's. */
static bool is_history(const SavedFile *file)
{
    return file->format->parts & (1U << PART_NODE_EVENTS | 1U << PART_PAST_RESERVATIONS);
}

/* The cluster of the first file that names just one. The caller frees it. */
static char *named_cluster(const Import *import, bool by_history)
{
    for (guint i = 0; i < import->files->len; i++) {
        g_autoptr(json_t) names = clusters_in(import->files->pdata[i]);
        if (json_object_size(names) == 1 && is_history(import->files->pdata[i]) == by_history)
            return g_strdup(json_object_iter_key(json_object_iter(names)));
    }
    return NULL;
}

/* One import is of one cluster. A file that names none must not land in another than --cluster. */
static bool check_file_fits(const Import *import, const SavedFile *file, const char *cluster, GError **error)
{
    const char *asked = import->options->cluster;
    g_autoptr(json_t) names = clusters_in(file);
    if (json_object_size(names) == 0)
        return !asked || !file->format->parts || g_ascii_strcasecmp(asked, cluster) == 0 ||
               fail(error, ERROR_INPUT,
                    "%s: --cluster gives it to %s, but another file is of %s; import one cluster at a time",
                    file->name, asked, cluster);
    if (json_object_get(names, cluster) || is_history(file))
        return true;
    return refuse_clusters(file, names, "import one cluster at a time, and choose it with --cluster", error);
}

/* Where no file names just one, and --cluster is not given. Of several, the only one known is meant. */
static const char *usual_cluster(const Import *import, const Rows *known, GError **error)
{
    for (guint i = 0; i < import->files->len; i++) {
        g_autoptr(json_t) names = clusters_in(import->files->pdata[i]);
        if (json_object_size(names) > 1 &&
            (rows_count(known) != 1 || !json_object_get(names, rows_text(known, 0, 0)))) {
            refuse_clusters(import->files->pdata[i], names, "choose one of them with --cluster", error);
            return NULL;
        }
    }
    return known_clusters_choose(known, NULL, ((const SavedFile *)import->files->pdata[0])->name, error);
}

static bool settle_cluster(Import *import, GError **error)
{
    const char *asked = import->options->cluster;
    g_autoptr(Rows) known = known_clusters_load(import->db, error);
    if (!known)
        return false;
    g_autofree char *cluster = named_cluster(import, false);
    if (!cluster && !asked)
        cluster = named_cluster(import, true);
    if (!cluster) {
        const char *otherwise = asked ? asked : usual_cluster(import, known, error);
        if (!otherwise)
            return false;
        cluster = g_ascii_strdown(otherwise, -1);
    }
    for (guint i = 0; i < import->files->len; i++)
        if (!check_file_fits(import, import->files->pdata[i], cluster, error))
            return false;
    if (asked && g_ascii_strcasecmp(asked, cluster) != 0)
        json_array_append_new(import->notes, json_string("--cluster is only for files that name no cluster"));
    if (known_clusters_only_default(known, cluster))
        json_array_append_new(import->notes,
                              json_string("earlier files named no cluster and went to \"" DEFAULT_CLUSTER
                                          "\", which now shows as a second cluster"));
    import->cluster = g_steal_pointer(&cluster);
    return true;
}

static bool looks_older(const Snapshot *snapshot)
{
    size_t index, overdue = 0;
    const json_t *job;
    json_array_foreach(snapshot->parts[PART_QUEUE], index, job) {
        Timestamp start;
        if (!member_is(job, "state", "RUNNING") || !member(job, "start_time") ||
            !member(job, "time_limit_s") ||
            timestamp_parse(member_text(job, "start_time"), DATE_ORDER_UNKNOWN, &start) != TIMESTAMP_OK)
            continue;
        if (start.seconds + member_int(job, "time_limit_s", 0) + DAY_S > snapshot->taken_at)
            return false;
        overdue++;
    }
    return overdue > 0;
}

static json_t *describe_files(const GPtrArray *files)
{
    json_t *rows = json_array();
    for (guint i = 0; i < files->len; i++) {
        const SavedFile *file = files->pdata[i];
        json_array_append_new(rows, json_pack("{so ss sb sI so so}", "file", json_text(file->name), "kind",
                                              file->format->kind, "needed", file->format->read != NULL,
                                              "rows", (json_int_t)file->records, "rejects",
                                              json_texts(file->rejects), "notes", json_texts(file->notes)));
    }
    return rows;
}

static void describe_changes(const Snapshot *snapshot, const PartChange *changes, json_t *list)
{
    for (Part part = 0; part < PARTS; part++)
        if (snapshot->parts[part])
            json_array_append_new(list, json_pack("{ss sI sI sI sb sb}", "part", snapshot_part_name(part),
                                                  "rows", (json_int_t)json_array_size(snapshot->parts[part]),
                                                  "added", (json_int_t)changes[part].added, "removed",
                                                  (json_int_t)changes[part].removed, "outdated",
                                                  changes[part].outdated, "dated",
                                                  part < PART_NODE_STATES || part > PART_FAIR_SHARES));
}

/* The import is stored by now, so a failure here costs only this advice. */
static void describe_missing(const Import *import, json_t *list)
{
    g_autoptr(Query) query = query_new("import_cluster_parts");
    query_text(query, "cluster", import->cluster);
    g_autoptr(Rows) stored = query_rows(query, import->db, NULL);
    guint have = 0;
    for (int row = 0; stored && row < rows_count(stored); row++)
        for (Part part = 0; part < PARTS; part++)
            have |= (guint)(strcmp(rows_text(stored, row, 0), snapshot_part_name(part)) == 0) << part;
    for (const SavedFormat *format = SAVED_FORMATS; stored && format->kind; format++)
        if (format->command && format->parts & ~have)
            json_array_append_new(list,
                                  json_pack("{ss ss}", "kind", format->kind, "command", format->command));
}

static bool has_parts(const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++)
        if (((const SavedFile *)files->pdata[i])->format->parts)
            return true;
    return false;
}

static json_t *run(Import *import, char *const *paths, GError **error)
{
    if (!known_clusters_check_option(import->options->cluster, error) || !read_files(import, paths, error))
        return NULL;
    bool stores = has_parts(import->files);
    if (stores && !settle_cluster(import, error))
        return NULL;
    g_autoptr(Snapshot) snapshot = snapshot_new(stores ? import->cluster : "", import->options->taken_at);
    PartChange changes[PARTS] = {0};
    if (!assemble_snapshot(import->files, snapshot, error) ||
        (stores && !snapshot_store(import->db, snapshot, changes, error)))
        return NULL;
    if (looks_older(snapshot))
        json_array_append_new(import->notes,
                              json_string("every running job is over a day past its time limit; if the "
                                          "files are old, give --date"));
    json_t *summary = json_pack("{so so s[] s[] sO}", "cluster", json_text(import->cluster), "rows",
                                describe_files(import->files), "changes", "missing", "notes", import->notes);
    describe_changes(snapshot, changes, json_object_get(summary, "changes"));
    if (stores)
        describe_missing(import, json_object_get(summary, "missing"));
    return summary;
}

json_t *import_cluster(Db *db, char *const *paths, const ClusterImportOptions *options, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)saved_file_free);
    g_autoptr(json_t) notes = json_array();
    Import import = {db, options, files, NULL, notes};
    GError *failure = NULL;
    json_t *summary = run(&import, paths, &failure);
    g_autofree char *cluster = import.cluster;
    if (failure ? failure->code != ERROR_USAGE : cluster != NULL)
        source_record(db, SOURCE_IMPORT_CLUSTER, failure ? NULL : cluster, failure);
    if (failure)
        g_propagate_error(error, failure);
    return summary;
}
