#include "core/queues/queue.h"

#include <string.h>

#include "core/base/words.h"
#include "core/cluster/prose.h"
#include "core/queues/remaining.h"

// clang-format off
static const char *const COLUMNS[] = {
    "-cluster", "id", "-tasks", "user", "name", "-account", "-qos", "partitions", "state", "-submit", "-start",
    "elapsed_s", "time_limit_s", "cpus", "-nodes", "-memory_mib", "gpus", "-gpu_type", "-node_list", "-reason", "cause",
    "-never_starts", "-dependency", "planned_start", "place", "-place_of", "-place_partition", "-priority", "-factors",
    "-limit", "-waited_s", "-remaining_median_s", "-remaining_p90_s", "-basis", "-likely_partition", NULL};
// clang-format on

const char *const QUEUE_PARTS[] = {"queue", NULL};

static bool exclude_from_line(Query *query, Db *db, GError **error)
{
    g_autoptr(Query) reasons = query_new("queue_reasons");
    g_autoptr(Rows) rows = query_rows(reasons, db, error);
    if (!rows)
        return false;
    g_autoptr(GPtrArray) excluded = g_ptr_array_new();
    g_autoptr(GPtrArray) of_partition = g_ptr_array_new();
    for (int row = 0; row < rows_count(rows); row++) {
        Reason reason = reason_explain(rows_text(rows, row, 0));
        if (!reason.in_line)
            g_ptr_array_add(reason_is_of_partition(&reason) ? of_partition : excluded,
                            (char *)rows_text(rows, row, 0));
    }
    g_ptr_array_add(excluded, NULL);
    g_ptr_array_add(of_partition, NULL);
    query_texts(query, "out_of_line", (const char *const *)excluded->pdata);
    query_texts(query, "out_of_one_line", (const char *const *)of_partition->pdata);
    return true;
}

static Rows *fetch(const Selection *selection, const char *id, gint64 limit, GError **error)
{
    g_autoptr(Query) query = query_new("queue");
    selection_of_queue(selection, query);
    query_int(query, "limit", limit);
    query_text(query, "id", id);
    if (id)
        query_add(query, "where", " AND {id} IN (r.id, r.raw_number::text, substring(r.id FROM '^\\d+'))");
    return exclude_from_line(query, selection->db, error) ? query_rows(query, selection->db, error) : NULL;
}

static bool explain(Remaining *remaining, json_t *job, GError **error)
{
    bool pending = g_strcmp0(member_text(job, "state"), "PENDING") == 0;
    Reason reason = pending ? reason_explain(member_text(job, "reason")) : (Reason){0};
    if (g_strcmp0(reason.cause, "resources") == 0 && member_is_true(job, "lacks_nodes"))
        reason.cause = "nodes_unavailable";
    json_t *limit = blockers_judge(remaining->blockers, job, &reason, error);
    if (!limit)
        return false;
    json_object_del(job, "lacks_nodes");
    json_object_set_new(job, "cause", json_text(reason.cause));
    json_object_set_new(job, "never_starts", json_boolean(reason.never_starts));
    json_object_set_new(job, "limit", limit);
    if (!remaining_estimate(remaining, job, &reason, error))
        return false;
    json_object_del(job, "resources");
    static const char *const hopes[] = {"planned_start", "place", "place_of", "place_partition"};
    for (size_t i = 0; reason.never_starts && i < G_N_ELEMENTS(hopes); i++)
        json_object_set_new(job, hopes[i], json_null());
    return true;
}

static void note_limit(Table *table, const json_t *job)
{
    const json_t *limit = member(job, "limit");
    if (!limit)
        return;
    const char *resource = member_text(limit, "resource");
    const char *unit = strcmp(resource, "mem") == 0 ? "_mib" : resource;
    g_autofree char *value = queues_cell(unit, member(limit, "value"));
    g_autofree char *used = queues_cell(unit, member(limit, "used"));
    g_autofree char *asked =
        member(limit, "asked") ? queues_cell(unit, member(limit, "asked")) : g_strdup("more");
    table_add_footnote(table, "%s: %s %s limits %s to %s (scope: %s); %s%sthe job needs %s",
                       member_text(job, "id"), member_text(limit, "source"),
                       member_text(limit, "source_name"), resource, value, member_text(limit, "scope"), used,
                       *used ? " in use, and " : "", asked);
}

void queue_note_causes(const json_t *rows, const char *language, Table *table)
{
    if (table_format(table) != FORMAT_TABLE)
        return;
    for (size_t i = 0; i < json_array_size(rows); i++)
        note_limit(table, json_array_get(rows, i));
    g_autoptr(Words) words = words_new(language);
    g_autoptr(json_t) causes = json_index(rows, "cause");
    const char *cause;
    json_t *unused;
    json_object_foreach(causes, cause, unused) {
        g_autofree char *meaning = g_strconcat("cause.", cause, NULL);
        g_autofree char *advice = g_strconcat(meaning, ".advice", NULL);
        const char *text = words_get(words, meaning);
        table_add_footnote(table, "%s: %s%s %s", cause, text, g_str_has_suffix(text, ".") ? "" : ".",
                           words_get(words, advice));
    }
}

static json_int_t total_in(const Rows *rows, int from_end)
{
    return rows_count(rows) ? rows_int(rows, 0, rows_width(rows) - from_end, 0) : 0;
}

json_t *queue_read(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                   GError **error)
{
    g_autoptr(Rows) rows = fetch(selection, id, limit, error);
    if (!rows)
        return NULL;
    g_autoptr(Blockers) blockers = blockers_new(context->db);
    g_auto(Remaining) remaining = {context, blockers, NULL};
    g_autoptr(json_t) jobs = json_array();
    for (int row = 0; row < rows_count(rows); row++) {
        json_t *job = rows_object(rows, row);
        json_array_append_new(jobs, job);
        if (!explain(&remaining, job, error))
            return NULL;
    }
    return json_pack("{s:O, s:{s:I, s:I, s:I}}", "rows", jobs, "total", "running", total_in(rows, 1),
                     "pending", total_in(rows, 2), "rows", total_in(rows, 3));
}

json_t *queue_describe(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                       GError **error)
{
    g_autoptr(json_t) queue = queue_read(context, selection, id, limit, error);
    json_t *freshness = queue ? queues_freshness(context, QUEUE_PARTS, error) : NULL;
    if (!freshness)
        return NULL;
    json_object_set_new(queue, "freshness", freshness);
    json_object_set_new(queue, "gpu_labels", prose_gpu_labels(context->settings, NULL));
    return g_steal_pointer(&queue);
}

bool queue_tabulate(const QueuesContext *context, const Selection *selection, const char *id, gint64 limit,
                    Table *table, GError **error)
{
    g_autoptr(json_t) queue = queue_read(context, selection, id, limit, error);
    if (!queue)
        return false;
    const json_t *rows = member(queue, "rows");
    gint64 all = member_int(member(queue, "total"), "rows", 0);
    table_add_columns(table, COLUMNS);
    table_add_rows(table, rows);
    queue_note_causes(rows, context->language, table);
    if (table_format(table) != FORMAT_TABLE)
        table_set(table, "total", member_ref(queue, "total"));
    if (all > (gint64)json_array_size(rows))
        table_add_footnote(table, "These are the first of %" G_GINT64_FORMAT " rows; --limit shows more",
                           all);
    return queues_describe_sources(context, QUEUE_PARTS, table, error);
}
