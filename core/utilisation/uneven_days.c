#include "core/utilisation/uneven_days.h"

static void mark_change(const Days *days, bool *marks, gint64 instant)
{
    if (!span_has(days->counted, instant))
        return;
    int day = days_index(days, instant);
    marks[day] |= days->starts[day] != instant;
}

static void mark_ends(const Days *days, bool *marks, Span span)
{
    mark_change(days, marks, span.from);
    mark_change(days, marks, span.to);
}

static void mark_node(const Days *days, bool *marks, const Node *node)
{
    for (guint i = 0; i < node->stints->len; i++)
        mark_ends(days, marks, g_array_index(node->stints, Stint, i).span);
    for (guint i = 0; i < node->memberships->len; i++) {
        const GArray *spans = g_array_index(node->memberships, Membership, i).spans;
        for (guint j = 0; j < spans_count(spans); j++)
            mark_ends(days, marks, spans_at(spans, j));
    }
    for (guint i = 0; i < spans_count(node->claimed); i++) {
        Span span = span_within(spans_at(node->claimed, i), days->counted);
        if (span_is_empty(span))
            continue;
        for (int day = days_index(days, span.from); days->starts[day] < span.to; day++)
            marks[day] = true;
    }
}

GArray *uneven_days_list(const Fleet *fleet)
{
    const Days *days = fleet->days;
    g_autofree bool *marks = g_new0(bool, (gsize)days->count);
    for (guint i = 0; i < fleet->nodes->len; i++)
        mark_node(days, marks, fleet->nodes->pdata[i]);
    GArray *uneven = g_array_new(FALSE, FALSE, sizeof(Span));
    for (int day = 0; day < days->count; day++)
        if (marks[day])
            spans_add(&uneven, days_span(days, day));
    spans_merge(uneven);
    return uneven;
}
