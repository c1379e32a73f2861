#include "core/cluster/snapshot.h"

#include "core/base/text.h"
#include "core/store/labels.h"
#include "core/store/query.h"

typedef struct {
    const char *name, *table;
    const char *statement; /* in sql/queries; it answers with the rows that it added and removed */
    const char *follow_up; /* or NULL */
} PartStore;

static const PartStore STORES[PARTS] = {
    [PART_CONFIG] = {"config", "slurm_config", "part_store_dated", NULL},
    [PART_PARTITIONS] = {"partitions", "slurm_partition", "part_store_dated", "part_order_partitions"},
    [PART_NODES] = {"nodes", "slurm_node", "part_store_dated", NULL},
    [PART_QOS] = {"qos", "slurm_qos", "part_store_dated", NULL},
    [PART_ASSOCIATIONS] = {"associations", "slurm_association", "part_store_dated", NULL},
    [PART_COORDINATORS] = {"coordinators", "slurm_coordinator", "part_store_dated", NULL},
    [PART_NODE_STATES] = {"node_states", "node_state", "part_store_current", NULL},
    [PART_QUEUE] = {"queue", "queued_job", "part_store_current", "part_keep_plans"},
    [PART_PRIORITIES] = {"priorities", "job_priority", "part_store_current", NULL},
    [PART_FAIR_SHARES] = {"fair_shares", "fair_share", "part_store_current", NULL},
    [PART_RESERVATIONS] = {"reservations", "reservation", "part_store_reservations", "part_end_reservations"},
    [PART_PAST_RESERVATIONS] = {"past_reservations", "reservation", "part_store_reservations", NULL},
    [PART_NODE_EVENTS] = {"node_events", "node_event", "part_store_events", NULL},
};

enum { FEW_ROWS = 100 };

static const char *const OWN_COLUMNS[] = {"cluster_id", "valid_from", "valid_to", NULL};

Snapshot *snapshot_new(const char *cluster, gint64 taken_at)
{
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){.cluster = g_strdup(cluster), .taken_at = taken_at};
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    for (Part part = 0; part < PARTS; part++)
        json_decref(snapshot->parts[part]);
    g_free(snapshot->cluster);
    g_free(snapshot);
}

const char *snapshot_part_name(Part part)
{
    return STORES[part].name;
}

json_t *snapshot_rows(Snapshot *snapshot, Part part)
{
    if (!snapshot->parts[part])
        snapshot->parts[part] = json_array();
    return snapshot->parts[part];
}

json_t *snapshot_instant(gint64 epoch)
{
    g_autoptr(GDateTime) time = epoch > 0 ? g_date_time_new_from_unix_utc(epoch) : NULL;
    g_autofree char *text = time ? g_date_time_format(time, "%FT%TZ") : NULL;
    return json_text(text);
}

json_t *snapshot_list(const char *list)
{
    g_auto(GStrv) items = text_split_list(list);
    json_t *array = *items ? json_array() : json_null();
    for (char **item = items; *item; item++)
        json_array_append_new(array, json_text(*item));
    return array;
}

void snapshot_set_limit(json_t *limits, const char *scope, const char *resource, gint64 value)
{
    if (!json_object_get(limits, scope))
        json_object_set_new(limits, scope, json_object());
    json_object_set_new(json_object_get(limits, scope), resource, json_integer(value));
}

/* One part on its way into its table. */
typedef struct {
    Db *db;
    const PartStore *store;
    gint64 cluster_id, taken_at;
    GString *rows, *columns;
} Writing;

static Rows *execute(const Writing *writing, const char *statement, GError **error)
{
    g_autoptr(Query) query = query_new(statement);
    query_add(query, "table", "%s", writing->store->table);
    query_add(query, "columns", "%s", writing->columns->str);
    query_text(query, "part", writing->store->name);
    query_text(query, "rows", writing->rows->str);
    query_int(query, "cluster", writing->cluster_id);
    query_int(query, "at", writing->taken_at);
    return query_rows(query, writing->db, error);
}

/* The table itself says which columns a part has. PostgreSQL would drop a key that is none of them. */
static bool find_columns(const Writing *writing, json_t *rows, GError **error)
{
    g_autoptr(Rows) none = execute(writing, "part_columns", error);
    if (!none)
        return false;
    g_autoptr(json_t) known = json_object();
    for (int column = 0; column < rows_width(none); column++) {
        const char *name = rows_name(none, column);
        if (g_strv_contains(OWN_COLUMNS, name))
            continue;
        g_string_append_printf(writing->columns, "%s\"%s\"", writing->columns->len ? ", " : "", name);
        json_object_set_new(known, name, json_true());
    }
    size_t index;
    const char *key;
    json_t *row, *value;
    json_array_foreach(rows, index, row)
        json_object_foreach(row, key, value)
            if (!json_object_get(known, key))
                return fail(error, ERROR_FAILED, "%s has no column %s", writing->store->table, key);
    return true;
}

static bool store_part(Writing writing, json_t *rows, PartChange *change, GError **error)
{
    g_autoptr(GString) text = writing.rows = g_string_new(NULL);
    g_autoptr(GString) columns = writing.columns = g_string_new(NULL);
    json_append(text, rows);
    g_autoptr(Rows) claimed = execute(&writing, "part_claim", error);
    if (!claimed)
        return false;
    change->outdated = rows_count(claimed) == 0;
    if (change->outdated)
        return true;
    g_autoptr(Rows) counts =
        find_columns(&writing, rows, error) ? execute(&writing, writing.store->statement, error) : NULL;
    if (!counts)
        return false;
    change->added = rows_int(counts, 0, 0, 0);
    change->removed = rows_int(counts, 0, 1, 0);
    /* Until autovacuum comes by, the planner would take a table that has just been filled for empty. */
    g_autofree char *analyze = g_strconcat("ANALYZE ", writing.store->table, NULL);
    if (change->added > 2 * change->removed + FEW_ROWS && !db_run(writing.db, analyze, error))
        return false;
    if (!writing.store->follow_up)
        return true;
    g_autoptr(Rows) done = execute(&writing, writing.store->follow_up, error);
    return done != NULL;
}

static bool register_cluster(Db *db, const char *name, gint64 *id, GError **error)
{
    g_autoptr(Labels) labels = labels_load(db, error);
    if (!labels)
        return false;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    *id = label_id(labels_intern(labels, lower));
    g_autoptr(Query) query = query_new("cluster_register");
    query_int(query, "cluster", *id);
    return labels_save(labels, db, error) && query_run(query, db, error);
}

bool snapshot_store(Db *db, const Snapshot *snapshot, PartChange *changes, GError **error)
{
    Writing writing = {.db = db, .taken_at = snapshot->taken_at};
    bool ok =
        db_begin_write(db, error) && register_cluster(db, snapshot->cluster, &writing.cluster_id, error);
    for (Part part = 0; ok && part < PARTS; part++) {
        PartChange change = {0};
        writing.store = &STORES[part];
        ok = !snapshot->parts[part] || store_part(writing, snapshot->parts[part], &change, error);
        if (changes)
            changes[part] = change;
    }
    g_autoptr(Query) labels = query_new("part_add_labels");
    if (ok && query_run(labels, db, error) && db_commit(db, error))
        return true;
    db_rollback(db);
    return false;
}
