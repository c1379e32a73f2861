/* Stretches of time, and lists of them in which no instant counts twice. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Epochs. `to` is not included. */
typedef struct {
    gint64 from, to;
} Span;

#define ALWAYS ((Span){G_MININT64, G_MAXINT64})

static inline Span span_within(Span span, Span bounds)
{
    return (Span){MAX(span.from, bounds.from), MIN(span.to, bounds.to)};
}

static inline bool span_is_empty(Span span)
{
    return span.from >= span.to;
}

static inline bool span_has(Span span, gint64 instant)
{
    return span.from <= instant && instant < span.to;
}

static inline bool spans_meet(Span a, Span b)
{
    return !span_is_empty(span_within(a, b));
}

/* Appends to a list, which is made when it is first needed. So a list may be NULL. */
void spans_add(GArray **spans, Span span);

static inline guint spans_count(const GArray *spans)
{
    return spans ? spans->len : 0;
}

static inline Span spans_at(const GArray *spans, guint index)
{
    return g_array_index(spans, Span, index);
}

/* Sorts a list, and joins those that overlap or touch. */
void spans_merge(GArray *spans);

/* In a merged list, the place of the first that ends after `instant`. */
guint spans_first_after(const GArray *spans, gint64 instant);

/* Whether one of a merged list has `instant`. */
static inline bool spans_have(const GArray *spans, gint64 instant)
{
    guint at = spans_first_after(spans, instant);
    return at < spans_count(spans) && span_has(spans_at(spans, at), instant);
}
