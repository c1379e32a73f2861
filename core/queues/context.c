#include "core/queues/context.h"

#include "core/base/cell.h"
#include "core/cluster/prose.h"

Query *queues_query(const char *name, const Setup *setup, const char *partition)
{
    Query *query = query_new(name);
    query_int(query, "cluster", setup->id);
    query_text(query, "partition", partition);
    return query;
}

bool queues_bound_recent(Query *query, Db *db, int days, GError **error)
{
    g_autoptr(Query) earliest = query_new("run_earliest_recent");
    query_int(earliest, "days", days);
    g_autoptr(Rows) rows = query_rows(earliest, db, error);
    query_int(query, "days", days);
    query_int(query, "earliest", rows ? rows_int(rows, 0, 0, 0) : 0);
    return rows != NULL;
}

char *queues_cell(const char *column, const json_t *value)
{
    GString *text = g_string_new(NULL);
    cell_append_text(text, column, value);
    return g_string_free(text, FALSE);
}

json_t *queues_freshness(const QueuesContext *context, const char *const *parts, GError **error)
{
    g_autoptr(Query) query = query_new("freshness");
    query_texts(query, "parts", parts);
    query_text(query, "name", context->cluster);
    return query_objects(query, context->db, error);
}

bool queues_describe_sources(const QueuesContext *context, const char *const *parts, Table *table,
                             GError **error)
{
    json_t *clusters = queues_freshness(context, parts, error), *cluster;
    if (!clusters)
        return false;
    size_t index;
    json_array_foreach(clusters, index, cluster) {
        g_autofree char *age = queues_cell("age_s", member(cluster, "age_s"));
        table_add_footnote(table, "%s: as Slurm had it %s ago%s", member_text(cluster, "cluster"), age,
                           member_is_true(cluster, "failing") ? "; the collector has failed since" : "");
    }
    if (json_array_size(clusters) == 0)
        table_add_footnote(table,
                           "Slurm's %s %s not been read; an admin runs quipu collect or quipu import cluster",
                           *parts, g_str_has_suffix(*parts, "s") ? "have" : "has");
    table_set(table, "freshness", clusters);
    table_set(table, "gpu_labels", prose_gpu_labels(context->settings, NULL));
    return true;
}

bool queues_append_rows(const Query *query, Db *db, json_t *list, GError **error)
{
    g_autoptr(json_t) rows = query_objects(query, db, error);
    return rows && json_array_extend(list, rows) == 0;
}
