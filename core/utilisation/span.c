#include "core/utilisation/span.h"

#include "core/base/order.h"

void spans_add(GArray **spans, Span span)
{
    if (span_is_empty(span))
        return;
    if (!*spans)
        *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_array_append_val(*spans, span);
}

static int compare_starts(const void *a, const void *b)
{
    const Span *first = a, *second = b;
    return COMPARE(first->from, second->from);
}

void spans_merge(GArray *spans)
{
    if (spans_count(spans) < 2)
        return;
    g_array_sort(spans, compare_starts);
    guint kept = 0;
    for (guint i = 1; i < spans->len; i++) {
        Span *last = &g_array_index(spans, Span, kept), next = spans_at(spans, i);
        if (next.from <= last->to)
            last->to = MAX(last->to, next.to);
        else
            g_array_index(spans, Span, ++kept) = next;
    }
    g_array_set_size(spans, kept + 1);
}

guint spans_first_after(const GArray *spans, gint64 instant)
{
    guint low = 0, high = spans_count(spans);
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (spans_at(spans, middle).to <= instant)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
