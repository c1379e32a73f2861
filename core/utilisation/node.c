#include "core/utilisation/node.h"

#include "core/base/order.h"

/* What holds for a node at an instant. Those from DOWN to IDLE_SHARE count nodes. */
typedef enum { NODES, CPUS, GPUS, DOWN, WHOLE, SHARE, IDLE_SHARE, USED_CPUS, USED_GPUS, LEVELS } Level;

typedef struct {
    gint64 at;
    Level level;
    double by;
} Change;

static void membership_clear(void *data)
{
    g_clear_pointer(&((Membership *)data)->spans, g_array_unref);
}

Node *node_new(const char *name)
{
    Node *node = g_new(Node, 1);
    *node = (Node){.name = g_strdup(name),
                   .stints = g_array_new(FALSE, FALSE, sizeof(Stint)),
                   .memberships = g_array_new(FALSE, FALSE, sizeof(Membership)),
                   .changes = g_array_new(FALSE, FALSE, sizeof(Change))};
    g_array_set_clear_func(node->memberships, membership_clear);
    return node;
}

void node_free(Node *node)
{
    GArray *lists[] = {node->stints,   node->memberships, node->down,
                       node->reserved, node->claimed,     node->changes};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_array_unref(lists[i]);
    g_free(node->name);
    g_free(node);
}

Size node_size(const Node *node, gint64 instant)
{
    for (guint i = 0; i < node->stints->len; i++) {
        const Stint *stint = &g_array_index(node->stints, Stint, i);
        if (span_has(stint->span, instant))
            return (Size){1, stint->size.cpus / stint->size.nodes, stint->size.gpus / stint->size.nodes};
    }
    return (Size){0};
}

Node *node_holder(Node *node, gint64 instant)
{
    if (!node->block || node_size(node, instant).nodes)
        return node;
    return node->stints->len == 0 || node_size(node->block, instant).nodes ? node->block : node;
}

void node_join(Node *node, Ledger *set, Span span)
{
    guint i = 0;
    while (i < node->memberships->len && g_array_index(node->memberships, Membership, i).set != set)
        i++;
    if (i == node->memberships->len)
        g_array_append_vals(node->memberships, &(Membership){.set = set}, 1);
    GArray **spans = &g_array_index(node->memberships, Membership, i).spans;
    spans_add(spans, span);
    spans_merge(*spans);
}

static void raise_level(Node *node, Span span, Level level, double by)
{
    if (by != 0 && !span_is_empty(span))
        g_array_append_vals(node->changes, (Change[]){{span.from, level, by}, {span.to, level, -by}}, 2);
}

void node_reserve_share(Node *node, Span span, double share, double unused)
{
    spans_add(&node->claimed, span);
    raise_level(node_holder(node, span.from), span, unused < 0 ? SHARE : IDLE_SHARE,
                unused < 0 ? share : share * unused);
}

static void raise_during(Node *node, GArray *spans, Level level)
{
    spans_merge(spans);
    for (guint i = 0; i < spans_count(spans); i++)
        raise_level(node_holder(node, spans_at(spans, i).from), spans_at(spans, i), level,
                    node->pattern ? G_MAXINT32 : 1);
}

static void claim(Node *node, const GArray *spans)
{
    for (guint i = 0; i < spans_count(spans); i++)
        spans_add(&node->claimed, spans_at(spans, i));
}

void node_settle(Node *node)
{
    for (guint i = 0; i < node->stints->len; i++) {
        const Stint *stint = &g_array_index(node->stints, Stint, i);
        raise_level(node, stint->span, NODES, (double)stint->size.nodes);
        raise_level(node, stint->span, CPUS, (double)stint->size.cpus);
        raise_level(node, stint->span, GPUS, (double)stint->size.gpus);
    }
    raise_during(node, node->down, DOWN);
    raise_during(node, node->reserved, WHOLE);
    claim(node, node->reserved);
    claim(node, node->block ? node->block->reserved : NULL);
    spans_merge(node->claimed);
}

void node_use(Node *node, Span span, double cpus, double gpus)
{
    for (guint i = spans_first_after(node->claimed, span.from);
         i < spans_count(node->claimed) && spans_at(node->claimed, i).from < span.to; i++) {
        Span inside = span_within(span, spans_at(node->claimed, i));
        raise_level(node_holder(node, inside.from), inside, USED_CPUS, cpus);
        raise_level(node_holder(node, inside.from), inside, USED_GPUS, gpus);
    }
}

/* `share` and `idle_share` are those of reservations of some cores, which hold no GPUs. */
static void rate(const double *levels, double capacity, double used, double share, double idle_share,
                 double *rates)
{
    double nodes = levels[NODES];
    rates[CAPACITY] = capacity;
    rates[MAINTENANCE] = capacity * MIN(levels[DOWN], nodes) / nodes;
    double unused = capacity - rates[MAINTENANCE] - used;
    if (levels[DOWN] >= nodes)
        return;
    /* A run's split over its nodes is an estimate. What it puts too much on one, it leaves out on another. */
    if (levels[WHOLE] >= nodes) {
        rates[RESERVED] = unused;
        return;
    }
    double idle = MAX(0, capacity * (levels[WHOLE] + share) / nodes - used) + capacity * idle_share / nodes;
    rates[RESERVED] = MAX(0, MIN(idle, unused));
}

static void account(const Node *node, Span span, const double *levels, Ledger *cluster)
{
    Amounts rates = {0};
    rate(levels, levels[CPUS], levels[USED_CPUS], levels[SHARE], levels[IDLE_SHARE], rates.of + OF_CPUS);
    rate(levels, levels[GPUS], levels[USED_GPUS], 0, 0, rates.of + OF_GPUS);
    Size size = {(gint64)levels[NODES], (gint64)levels[CPUS], (gint64)levels[GPUS]};
    ledger_add(cluster, span, &rates);
    ledger_serve(cluster, span, size);
    for (guint i = 0; i < node->memberships->len; i++) {
        const Membership *membership = &g_array_index(node->memberships, Membership, i);
        for (guint j = 0; j < spans_count(membership->spans); j++) {
            Span inside = span_within(span, spans_at(membership->spans, j));
            ledger_add(membership->set, inside, &rates);
            ledger_serve(membership->set, inside, size);
        }
    }
}

static int compare_changes(const void *a, const void *b)
{
    const Change *first = a, *second = b;
    return COMPARE(first->at, second->at);
}

void node_account(Node *node, Ledger *cluster)
{
    double levels[LEVELS] = {0};
    g_array_sort(node->changes, compare_changes);
    for (guint i = 0; i + 1 < node->changes->len; i++) {
        const Change *change = &g_array_index(node->changes, Change, i);
        levels[change->level] += change->by;
        Span span = {change->at, change[1].at};
        if (!span_is_empty(span) && levels[NODES] > 0)
            account(node, span, levels, cluster);
    }
}
