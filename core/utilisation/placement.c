#include "core/utilisation/placement.h"

#include <string.h>

#include "core/import/node_sums.h"
#include "core/parse/host_list.h"
#include "core/store/query.h"
#include "core/utilisation/uneven_days.h"

/* Lists of one node recur all the time, and those of many hardly ever. This bounds their memory. */
enum { MOST_REMEMBERED = 500000 };

typedef struct {
    Fleet *fleet;
    Db *db;
    gint64 cluster;
    Span span; /* that is read; runs are cut to it */
    GArray *uneven, *size_changes;
    GHashTable *lists; /* by a run's list: its Nodes, with NULL for one that is unknown */
    guint remembered;
    GStringChunk *names;
} Placing;

static const GPtrArray *nodes_of(Placing *placing, const char *list)
{
    GPtrArray *nodes = g_hash_table_lookup(placing->lists, list);
    if (nodes)
        return nodes;
    if (placing->remembered > MOST_REMEMBERED) {
        g_hash_table_remove_all(placing->lists);
        g_string_chunk_clear(placing->names);
        placing->remembered = 0;
    }
    g_autofree char *lower = g_ascii_strdown(list, -1);
    nodes = host_list_expand(lower, MOST_NODES, placing->names);
    for (guint i = 0; i < nodes->len; i++)
        nodes->pdata[i] = fleet_find(placing->fleet, nodes->pdata[i]);
    placing->remembered += nodes->len + 1;
    g_hash_table_insert(placing->lists, g_strdup(list), nodes);
    return nodes;
}

static Size size_of(Node *node, gint64 instant)
{
    return node ? node_size(node_holder(node, instant), instant) : (Size){0};
}

static void add_part(const Fleet *fleet, Node *node, gint64 start, Span span, double cpus, double gpus)
{
    if (!node) {
        ledger_add(fleet_set(fleet, 0)->ledger, span, &(Amounts){.of[ON_UNKNOWN_NODES] = cpus});
        return;
    }
    node_use(node, span, cpus, gpus);
    const Amounts rates = {.of = {[OF_CPUS + JOBS] = cpus, [OF_GPUS + JOBS] = gpus}};
    const GArray *memberships = node_holder(node, start)->memberships;
    for (guint i = 0; i < memberships->len; i++) {
        const Membership *membership = &g_array_index(memberships, Membership, i);
        for (guint j = 0; j < spans_count(membership->spans); j++)
            ledger_add(membership->set, span_within(span, spans_at(membership->spans, j)), &rates);
    }
}

/* What a run, or all those on one list of nodes, used in each second. */
typedef struct {
    const GPtrArray *nodes;
    double cpus, gpus;
} Load;

/* Time in suspension thins a run out, as in the daily sums. */
static Load load_of(const GPtrArray *nodes, gint64 cpu_ms, gint64 gpu_ms, Span span)
{
    double ms = 1000 * (double)(span.to - span.from);
    return (Load){nodes, (double)cpu_ms / ms, (double)gpu_ms / ms};
}

/* The load is split over its nodes by their sizes at `start`. */
static void place(Placing *placing, Load load, gint64 start, Span span)
{
    const GPtrArray *nodes = load.nodes;
    double cpus = load.cpus, gpus = load.gpus;
    span = span_within(span, placing->span);
    if (span_is_empty(span))
        return;
    if (nodes->len == 0)
        ledger_add(fleet_set(placing->fleet, 0)->ledger, span, &(Amounts){.of[ON_UNNAMED_NODES] = cpus});
    Size all = {0};
    for (guint i = 0; nodes->len > 1 && i < nodes->len; i++) {
        Size size = size_of(nodes->pdata[i], start);
        all = (Size){all.nodes + size.nodes, all.cpus + size.cpus, all.gpus + size.gpus};
    }
    /* Where a node's size is unknown, all get the same. */
    bool weighs = all.nodes == nodes->len;
    for (guint i = 0; i < nodes->len; i++) {
        Size size = weighs ? size_of(nodes->pdata[i], start) : (Size){0};
        add_part(placing->fleet, nodes->pdata[i], start, span,
                 weighs && all.cpus ? cpus * (double)size.cpus / (double)all.cpus : cpus / nodes->len,
                 weighs && all.gpus ? gpus * (double)size.gpus / (double)all.gpus : gpus / nodes->len);
    }
}

static void add_month(void *data, const Rows *rows, int row)
{
    enum { NODE_LIST, FIRST_DAY, EACH_DAY };
    Placing *placing = data;
    const Days *days = placing->fleet->days;
    const GPtrArray *nodes = nodes_of(placing, rows_text(rows, row, NODE_LIST));
    int first = (int)rows_int(rows, row, FIRST_DAY, 0);
    const guint8 *end, *at = rows_data(rows, row, EACH_DAY, &end);
    for (NodeDay day; node_day_next(&at, end, &day);) {
        int index = first + day.index;
        Span span = index >= 0 && index < days->count ? days_span(days, index) : (Span){0};
        if (!span_is_empty(span) && !spans_have(placing->uneven, span.from))
            place(placing, load_of(nodes, day.cpu_ms, day.gpu_ms, span), span.from, span);
    }
}

static bool add_sums(Placing *placing, GError **error)
{
    const Days *days = placing->fleet->days;
    g_autoptr(Query) query = query_new("utilisation_months");
    query_int(query, "cluster", placing->cluster);
    query_day(query, "origin", days->first);
    query_day(query, "from", day_first_of(days->first + days_index(days, placing->span.from), SPAN_MONTH));
    query_day(query, "to", days->first + days_index(days, placing->span.to - 1));
    return query_scan(query, placing->db, add_month, placing, error);
}

/* A day's sums were split by that day's sizes. A run that started under others is taken out of them again. */
static void split_anew(Placing *placing, Load load, Span run)
{
    const Days *days = placing->fleet->days;
    guint next = spans_first_after(placing->size_changes, run.from);
    if (next == placing->size_changes->len)
        return;
    Span rest = span_within((Span){spans_at(placing->size_changes, next).from + 1, run.to}, placing->span);
    if (span_is_empty(rest))
        return;
    for (int index = days_index(days, rest.from); days->starts[index] < rest.to; index++) {
        Span day = days_span(days, index), part = span_within(day, rest);
        if (spans_have(placing->uneven, day.from))
            continue;
        place(placing, (Load){load.nodes, -load.cpus, -load.gpus}, day.from, part);
        place(placing, load, run.from, part);
    }
}

static void add_run(void *data, const Rows *rows, int row)
{
    enum { NODE_LIST, START, END, CPU_MS, GPU_MS };
    Placing *placing = data;
    gint64 start = rows_int(rows, row, START, 0);
    Span run = {start, MAX(start + 1, rows_int(rows, row, END, 0))};
    Load load = load_of(nodes_of(placing, rows_text(rows, row, NODE_LIST)), rows_int(rows, row, CPU_MS, 0),
                        rows_int(rows, row, GPU_MS, 0), run);
    const GArray *uneven = placing->uneven;
    for (guint i = spans_first_after(uneven, start); i < uneven->len && spans_at(uneven, i).from < run.to;
         i++)
        place(placing, load, start, span_within(run, spans_at(uneven, i)));
    split_anew(placing, load, run);
}

/* No run that had not ended by the day of that instant, or by the first that is read, was listed before
 * `*listed`. */
static bool find_earliest(const Placing *placing, gint64 instant, gint64 *listed, GError **error)
{
    const Days *days = placing->fleet->days;
    g_autoptr(Query) query = query_new("run_earliest_listed");
    query_day(query, "from", days->first + days_index(days, MAX(instant, placing->span.from)));
    g_autoptr(Rows) rows = query_rows(query, placing->db, error);
    if (rows)
        *listed = rows_int(rows, 0, 0, 0);
    return rows != NULL;
}

/* The runs for which the sums will not do: those on an uneven day, and those that outlast a size. */
static bool add_runs(Placing *placing, GError **error)
{
    gint64 earliest;
    if (!find_earliest(placing, placing->span.from, &earliest, error))
        return false;
    g_autoptr(GArray) changes = fleet_size_changes(placing->fleet, (Span){earliest, placing->span.to});
    placing->size_changes = changes;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Span));
    g_array_append_vals(wanted, changes->data, changes->len);
    for (guint i = 0; i < placing->uneven->len; i++)
        spans_add(&wanted, span_within(spans_at(placing->uneven, i), placing->span));
    spans_merge(wanted);
    if (wanted->len == 0)
        return true;
    if (!find_earliest(placing, spans_at(wanted, 0).from, &earliest, error))
        return false;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(gint64));
    for (guint i = 0; i < wanted->len; i++)
        g_array_append_vals(edges, (gint64[]){spans_at(wanted, i).from, spans_at(wanted, i).to}, 2);
    g_autoptr(Query) query = query_new("utilisation_runs");
    query_int(query, "cluster", placing->cluster);
    query_int(query, "listed_from", earliest);
    query_int(query, "listed_until", spans_at(wanted, wanted->len - 1).to);
    query_int(query, "opens", placing->span.from);
    query_ints(query, "edges", edges);
    return query_scan(query, placing->db, add_run, placing, error);
}

/* From the first to the last instant at which it matters where jobs ran. */
static Span span_to_read(const Fleet *fleet)
{
    Span all = {G_MAXINT64, G_MININT64}, counted = fleet->days->counted;
    if (fleet->sets->len > 1)
        return counted;
    for (guint i = 0; i < fleet->nodes->len; i++) {
        const GArray *claimed = ((Node *)fleet->nodes->pdata[i])->claimed;
        for (guint j = 0; j < spans_count(claimed); j++)
            if (spans_meet(spans_at(claimed, j), counted))
                all = (Span){MIN(all.from, spans_at(claimed, j).from), MAX(all.to, spans_at(claimed, j).to)};
    }
    return span_within(all, counted);
}

bool placement_add_runs(Fleet *fleet, Db *db, gint64 cluster, GError **error)
{
    Span span = span_to_read(fleet);
    if (span_is_empty(span))
        return true;
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
    g_autoptr(GHashTable) lists =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) uneven = uneven_days_list(fleet);
    Placing placing = {fleet, db, cluster, span, uneven, .lists = lists, .names = names};
    return add_sums(&placing, error) && add_runs(&placing, error);
}
