#include "core/utilisation/placement.h"

#include <string.h>

#include "core/parse/host_list.h"
#include "core/store/query.h"
#include "core/utilisation/stretches.h"

/* Lists of one node recur all the time, and those of many hardly ever. This bounds their memory. */
enum { MOST_REMEMBERED = 500000 };

/* This bounds a statement's planning. Its result is held whole, since a cursor gets no workers. */
enum { STRETCHES_AT_ONCE = 16 };

typedef struct {
    Fleet *fleet;
    Db *db;
    gint64 cluster;
    Span span;         /* that is being read; runs are cut to it */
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

/* The columns of all three queries. */
enum { NODE_LIST, START, END, CPU_MS, GPU_MS };

/* Its time is split over its nodes by their sizes at its start. */
static void place(Placing *placing, const Rows *rows, int row, Span span)
{
    gint64 start = span.from;
    /* Time in suspension thins a run out, as in the daily sums. */
    double cpus = (double)rows_int(rows, row, CPU_MS, 0) / 1000 / (double)(span.to - span.from);
    double gpus = (double)rows_int(rows, row, GPU_MS, 0) / 1000 / (double)(span.to - span.from);
    span = span_within(span, placing->span);
    if (span_is_empty(span))
        return;
    const char *list = rows_text(rows, row, NODE_LIST);
    const GPtrArray *nodes = nodes_of(placing, list ? list : "");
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

static void add_run(void *placing, const Rows *rows, int row)
{
    gint64 start = rows_int(rows, row, START, 0);
    place(placing, rows, row, (Span){start, MAX(start + 1, rows_int(rows, row, END, 0))});
}

static void add_month(void *placing, const Rows *rows, int row)
{
    const gint64 *starts = ((Placing *)placing)->fleet->days->starts;
    place(placing, rows, row,
          (Span){starts[rows_int(rows, row, START, 0)], starts[rows_int(rows, row, END, 0)]});
}

/* No run that had not ended by that one of the days was listed before `*listed`. */
static bool find_earliest(const Placing *placing, int day, gint64 *listed, GError **error)
{
    g_autoptr(Query) query = query_new("run_earliest_listed");
    query_day(query, "from", placing->fleet->days->first + day);
    g_autoptr(Rows) rows = query_rows(query, placing->db, error);
    if (rows)
        *listed = rows_int(rows, 0, 0, 0);
    return rows != NULL;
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

static bool add_each_run(Placing *placing, Span listed, GError **error)
{
    if (span_is_empty(listed))
        return true;
    g_autoptr(Query) query = query_new("utilisation_runs");
    query_int(query, "cluster", placing->cluster);
    query_int(query, "listed_from", listed.from);
    query_int(query, "listed_until", listed.to);
    query_int(query, "opens", placing->span.from);
    query_int(query, "closes", placing->span.to);
    return query_scan(query, placing->db, add_run, placing, error);
}

/* The ends are our own numbers, and are written into the statement to spare it two slots for each. */
static bool add_summed_runs(Placing *placing, const Span *stretches, guint count, GError **error)
{
    g_autoptr(Query) query = query_new("utilisation_stretches");
    query_int(query, "cluster", placing->cluster);
    query_include(query, "sums", "utilisation_sums");
    for (guint i = 0; i < count; i++)
        query_add(query, "stretches",
                  "%sSELECT sums.* FROM (SELECT to_timestamp(%" G_GINT64_FORMAT
                  "), to_timestamp(%" G_GINT64_FORMAT
                  ")) AS stretch (opens, closes), LATERAL (\n{sums}) AS sums\n",
                  i ? "UNION ALL " : "", stretches[i].from, stretches[i].to);
    g_autoptr(Rows) rows = query_binary_rows(query, placing->db, error);
    for (int row = 0; rows && row < rows_count(rows); row++)
        add_run(placing, rows, row);
    return rows != NULL;
}

/* Each run of the span is read once, by when it was listed: in a stretch, or between two. */
static bool add_runs(Placing *placing, Span span, const GArray *all_stretches, GError **error)
{
    if (span_is_empty(span))
        return true;
    placing->span = span;
    gint64 reached;
    if (!find_earliest(placing, days_index(placing->fleet->days, span.from), &reached, error))
        return false;
    g_autoptr(GArray) stretches = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < all_stretches->len; i++)
        if (spans_meet(spans_at(all_stretches, i), placing->span))
            spans_add(&stretches, spans_at(all_stretches, i));
    for (guint i = 0; i < stretches->len; i++) {
        const Span *stretch = &g_array_index(stretches, Span, i);
        if (!add_each_run(placing, (Span){reached, stretch->from}, error) ||
            (i % STRETCHES_AT_ONCE == 0 &&
             !add_summed_runs(placing, stretch, MIN(stretches->len - i, STRETCHES_AT_ONCE), error)))
            return false;
        reached = stretch->to;
    }
    return add_each_run(placing, (Span){reached, placing->span.to}, error);
}

/*
 * The longest series of months that each lie in a stretch, and whose runs all started on nodes of the month's
 * sizes. Around each further series, runs would be read again.
 */
static bool find_months(const Placing *placing, const GArray *stretches, Span wanted, Span *best,
                        GError **error)
{
    const Days *days = placing->fleet->days;
    Span series = {0};
    *best = (Span){wanted.from, wanted.from};
    for (int i = 0, length; i < days->count; i += MAX(length, 1)) {
        length = stretches_month_at(stretches, days, i);
        Span month = {days->starts[i], days->starts[i + length]};
        gint64 earliest;
        if (!spans_meet(month, wanted))
            continue;
        if (!find_earliest(placing, i, &earliest, error))
            return false;
        if (fleet_changes_size(placing->fleet, (Span){earliest + 1, month.from + 1}))
            continue;
        series = (Span){series.to == month.from ? series.from : month.from, month.to};
        if (series.to - series.from > best->to - best->from)
            *best = series;
    }
    return true;
}

static bool add_months(Placing *placing, Span months, GError **error)
{
    if (span_is_empty(months))
        return true;
    placing->span = months;
    g_autoptr(Query) query = query_new("utilisation_months");
    query_int(query, "cluster", placing->cluster);
    query_int(query, "opens", months.from);
    query_int(query, "closes", months.to);
    query_day(query, "from", placing->fleet->days->first);
    return query_scan(query, placing->db, add_month, placing, error);
}

bool placement_add_runs(Fleet *fleet, Db *db, gint64 cluster, const GArray *stretches, GError **error)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
    g_autoptr(GHashTable) lists =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Placing placing = {fleet, db, cluster, .lists = lists, .names = names};
    Span all = span_to_read(fleet);
    if (span_is_empty(all))
        return true;
    Span months;
    return find_months(&placing, stretches, all, &months, error) &&
           add_runs(&placing, (Span){all.from, months.from}, stretches, error) &&
           add_months(&placing, months, error) &&
           add_runs(&placing, (Span){months.to, all.to}, stretches, error);
}
