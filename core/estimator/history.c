#include "core/estimator/history.h"

#include <string.h>

#include "core/base/order.h"
#include "core/cluster/hardware.h"
#include "core/cluster/reasons.h"
#include "core/import/tres.h"
#include "core/parse/host_list.h"
#include "core/store/labels.h"
#include "core/store/query.h"
#include "core/wait/snapshot.h"

/* Of wait_runs.sql and wait_queue.sql. */
// clang-format off
enum {
    PARTITION, USER, ACCOUNT, QOS, CPUS, NODES, MEMORY, GPUS, ASKED_TYPE, GIVEN_TYPE, LIMIT, ELIGIBLE, START, END,
    NODE_LIST, PLAN, COPIES, NUMBER, STATE, REASON, SUBMIT, JOB_NUMBER, TASK
};
// clang-format on

/* Each pending task of an array is a job, until a history has so many more than it has rows. */
enum { MOST_COPIES = 100000 };

static const char *keep(SiteHistory *site, const char *name)
{
    return name ? g_string_chunk_insert_const(site->names, name) : NULL;
}

static const char *one_type(const char *type)
{
    bool is_one = type && strcmp(type, GPU_TYPE_UNTYPED) != 0 && strcmp(type, GPU_TYPE_NONE) != 0 &&
                  strcmp(type, GPU_TYPE_MIXED) != 0 && !strchr(type, '=');
    return is_one ? type : NULL;
}

void wait_request_settle(WaitRequest *request, const json_t *hardware)
{
    json_t *types = member(hardware, "gpus");
    if (request->gpus && !one_type(request->gpu_type) && json_object_size(types) == 1)
        request->gpu_type = json_object_iter_key(json_object_iter(types));
    request->gpu_type = one_type(request->gpu_type);
    gint64 widest = member_int(json_array_get(member(hardware, "kinds"), 0), "cpus", G_MAXINT32);
    if (request->cpus == 1 || request->gpus == 1)
        request->nodes = 1;
    else if (request->nodes * widest < request->cpus)
        request->nodes = 0;
}

/* A job that names several partitions is taken to wait in the first. */
static const char *first_partition(SiteHistory *site, const char *list)
{
    g_autofree char *first = list && strchr(list, ',') ? g_strndup(list, strcspn(list, ",")) : NULL;
    return keep(site, first ? first : list);
}

static const char *const *names_in(SiteHistory *site, const char *list)
{
    if (!list || !site->nodes->len)
        return NULL;
    GPtrArray *names = g_hash_table_lookup(site->lists, list);
    if (!names) {
        names = host_list_expand(list, site->nodes->len, site->names);
        g_ptr_array_add(names, NULL);
        g_hash_table_insert(site->lists, g_strdup(list), names);
    }
    return (const char *const *)names->pdata;
}

/* With `labels`, the column has ids.
 */
static const char *name_in(Labels *labels, const Rows *rows, int row, int column)
{
    return labels ? labels_name(labels, rows_int(rows, row, column, LABEL_UNKNOWN))
                  : rows_text(rows, row, column);
}

static WaitJob job_in(SiteHistory *site, Labels *labels, const Rows *rows, int row)
{
    WaitJob job = {.request = {.partition = first_partition(site, name_in(labels, rows, row, PARTITION)),
                               .user = keep(site, name_in(labels, rows, row, USER)),
                               .account = keep(site, name_in(labels, rows, row, ACCOUNT)),
                               .qos = keep(site, name_in(labels, rows, row, QOS)),
                               .gpu_type = keep(site, name_in(labels, rows, row, ASKED_TYPE)),
                               .cpus = rows_int(rows, row, CPUS, 0),
                               .memory_mib = rows_int(rows, row, MEMORY, 0),
                               .gpus = rows_int(rows, row, GPUS, 0),
                               .nodes = MIN(rows_int(rows, row, NODES, 0), G_MAXINT32),
                               .time_limit_s = rows_int(rows, row, LIMIT, 0)},
                   .eligible = rows_int(rows, row, ELIGIBLE, 0),
                   .start = rows_int(rows, row, START, 0),
                   .end = rows_int(rows, row, END, 0),
                   .planned_start = rows_int(rows, row, PLAN, 0),
                   .ran_on = names_in(site, rows_text(rows, row, NODE_LIST)),
                   .granted_gpu_type = keep(site, one_type(name_in(labels, rows, row, GIVEN_TYPE)))};
    wait_request_settle(&job.request, member(site->hardware, job.request.partition));
    if (g_strcmp0(rows_text(rows, row, STATE), "PENDING") == 0) {
        Reason reason = reason_explain(rows_text(rows, row, REASON));
        job.eligible = reason_competes(&reason) ? job.eligible : 0;
    }
    return job;
}

typedef struct {
    gint64 submit, job_number, task;
    int row;
} Turn;

static int compare_turns(const void *left, const void *right)
{
    const Turn *a = left, *b = right;
    return a->submit != b->submit           ? COMPARE(a->submit, b->submit)
           : a->job_number != b->job_number ? COMPARE(a->job_number, b->job_number)
                                            : COMPARE(a->task, b->task);
}

/* The queue comes sorted. The runs do not, since sorting them took PostgreSQL longer than reading them. */
static GArray *list_turns(const Rows *rows)
{
    GArray *turns = g_array_sized_new(FALSE, FALSE, sizeof(Turn), (guint)rows_count(rows));
    bool are_runs = rows_width(rows) > TASK;
    for (int row = 0; row < rows_count(rows); row++) {
        Turn turn = are_runs ? (Turn){rows_int(rows, row, SUBMIT, 0), rows_int(rows, row, JOB_NUMBER, 0),
                                      rows_int(rows, row, TASK, 0), row}
                             : (Turn){.submit = row, .row = row};
        g_array_append_val(turns, turn);
    }
    g_array_sort(turns, compare_turns);
    return turns;
}

static bool add_jobs(SiteHistory *site, const Query *query, Labels *labels, Db *db, GError **error)
{
    g_autoptr(Rows) rows = query_binary_rows(query, db, error);
    if (!rows)
        return false;
    g_autoptr(GArray) turns = list_turns(rows);
    gint64 spare = MOST_COPIES;
    for (guint i = 0; i < turns->len; i++) {
        int row = g_array_index(turns, Turn, i).row;
        WaitJob job = job_in(site, labels, rows, row);
        gint64 copies = MIN(rows_int(rows, row, COPIES, 1), spare + 1),
               number = rows_int(rows, row, NUMBER, 0);
        for (gint64 copy = 0; copy < copies && (job.eligible || job.start); copy++) {
            g_array_append_val(site->jobs, job);
            g_array_append_val(site->numbers, number);
            spare -= copy > 0;
        }
    }
    return true;
}

static WaitNode node_in(SiteHistory *site, const json_t *row, bool is_of_this_time)
{
    GPtrArray *partitions = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(member(row, "partitions")); i++)
        g_ptr_array_add(partitions, (char *)json_string_value(json_array_get(member(row, "partitions"), i)));
    g_ptr_array_add(partitions, NULL);
    WaitNode node = {member_text(row, "name"), (const char *const *)g_ptr_array_free(partitions, FALSE),
                     member_int(row, "cpus", 0), member_int(row, "memory_mib", 0),
                     .closed = is_of_this_time && member_is_true(row, "closed")};
    int slot = 0;
    const char *type;
    json_t *count;
    json_object_foreach(member(row, "gpus"), type, count) {
        if (slot == WAIT_GPU_TYPES)
            break;
        node.gpus[slot].type = keep(site, one_type(type));
        node.gpus[slot++].count = json_integer_value(count);
    }
    return node;
}

static void clear_node(void *node)
{
    g_free((void *)((WaitNode *)node)->partitions);
}

static Query *query_of(const char *statement, gint64 cluster)
{
    Query *query = query_new(statement);
    query_int(query, "cluster", cluster);
    return query;
}

static bool add_nodes(SiteHistory *site, Db *db, gint64 cluster, bool is_of_this_time, GError **error)
{
    g_autoptr(Query) query = query_of("wait_nodes", cluster);
    site->hardware = hardware_load(db, cluster, error);
    g_autoptr(json_t) rows = site->hardware ? query_objects(query, db, error) : NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        WaitNode node = node_in(site, json_array_get(rows, i), is_of_this_time);
        g_array_append_val(site->nodes, node);
    }
    site->node_rows = g_steal_pointer(&rows);
    return site->node_rows != NULL;
}

static gint64 last_event(const GArray *jobs)
{
    gint64 last = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const WaitJob *job = &g_array_index(jobs, WaitJob, i);
        last = MAX(last, MAX(job->start, job->end));
    }
    return last;
}

static bool add_all_jobs(SiteHistory *site, Db *db, gint64 cluster, HistorySpan span, GError **error)
{
    g_autoptr(Query) query = query_of("wait_extent", cluster);
    query_int(query, "runs", span.runs);
    g_autoptr(Rows) extent = query_rows(query, db, error);
    if (!extent)
        return false;
    gint64 read_at = rows_int(extent, 0, 0, 0), last = rows_int(extent, 0, 1, read_at);
    /* A queue that is much older than the jobs, or much newer, is not theirs. */
    site->live =
        read_at && read_at > last - WAIT_SNAPSHOT_FRESH_S && read_at < last + WAIT_SNAPSHOT_HISTORY_S;
    gint64 oldest = span.seconds ? (site->live ? read_at : last) - span.seconds : 0;

    g_autoptr(Query) runs = query_of("wait_runs", cluster);
    g_autoptr(Query) queue = query_of("wait_queue", cluster);
    query_int(runs, "since", MAX(rows_int(extent, 0, 2, 0), oldest));
    query_int(runs, "read_at", read_at);
    if (site->live)
        query_include(runs, "unless_queued", "wait_runs_unless_queued");
    g_autoptr(Labels) labels = labels_load(db, error);
    if (!labels || !add_jobs(site, runs, labels, db, error) ||
        (site->live && !add_jobs(site, queue, NULL, db, error)))
        return false;
    site->now = site->live ? read_at + 1 : site->jobs->len ? last_event(site->jobs) + 1 : 0;
    return true;
}

bool site_history_load(SiteHistory *site, Db *db, gint64 cluster, HistorySpan span, GError **error)
{
    *site = (SiteHistory){
        .numbers = g_array_new(FALSE, FALSE, sizeof(gint64)),
        .jobs = g_array_new(FALSE, FALSE, sizeof(WaitJob)),
        .nodes = g_array_new(FALSE, FALSE, sizeof(WaitNode)),
        .names = g_string_chunk_new(4096),
        .lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    g_array_set_clear_func(site->nodes, clear_node);
    if (!add_nodes(site, db, cluster, span.is_of_this_time, error) ||
        !add_all_jobs(site, db, cluster, span, error))
        return false;
    site->history = (WaitHistory){(const WaitJob *)site->jobs->data, site->jobs->len,
                                  (const WaitNode *)site->nodes->data, site->nodes->len};
    return true;
}

void site_history_clear(SiteHistory *site)
{
    if (!site->jobs)
        return;
    g_array_unref(site->numbers);
    g_array_unref(site->jobs);
    g_array_unref(site->nodes);
    g_string_chunk_free(site->names);
    g_hash_table_unref(site->lists);
    json_decref(site->hardware);
    json_decref(site->node_rows);
}
