#include "core/utilisation/stretches.h"

/* What a day does to the stretch before it. */
typedef enum { CONTINUES, OPENS, INTERRUPTS } Mark;

static void mark_change(const Days *days, Mark *marks, gint64 instant)
{
    if (!span_has(days->counted, instant))
        return;
    int day = days_index(days, instant);
    marks[day] = MAX(marks[day], days->starts[day] == instant ? OPENS : INTERRUPTS);
}

static void mark_ends(const Days *days, Mark *marks, Span span)
{
    mark_change(days, marks, span.from);
    mark_change(days, marks, span.to);
}

static void mark_node(const Days *days, Mark *marks, const Node *node)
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
            marks[day] = INTERRUPTS;
    }
}

/* Years are cut into months too, which PostgreSQL sums side by side. */
static bool opens_step(Day day, Key step)
{
    enum { A_MONDAY = 4 };
    if (step == KEY_WEEK)
        return (day - A_MONDAY) % 7 == 0;
    return step == KEY_DAY || day == day_first_of(day, SPAN_MONTH);
}

GArray *stretches_list(const Fleet *fleet, Key step)
{
    const Days *days = fleet->days;
    g_autofree Mark *marks = g_new0(Mark, (gsize)days->count);
    for (guint i = 0; i < fleet->nodes->len; i++)
        mark_node(days, marks, fleet->nodes->pdata[i]);
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Span));
    for (int day = 0; day < days->count; day++) {
        if (marks[day] == INTERRUPTS)
            continue;
        Span whole = span_within((Span){days->starts[day], days->starts[day + 1]}, days->counted);
        if (day == 0 || marks[day - 1] == INTERRUPTS || marks[day] == OPENS ||
            opens_step(days->first + day, step))
            g_array_append_val(stretches, whole);
        else
            g_array_index(stretches, Span, stretches->len - 1).to = whole.to;
    }
    return stretches;
}

int stretches_month_at(const GArray *stretches, const Days *days, int index)
{
    Day day = days->first + index;
    int length = day_first_after(day, SPAN_MONTH) - day;
    if (day != day_first_of(day, SPAN_MONTH) || index + length > days->count)
        return 0;
    guint at = spans_first_after(stretches, days->starts[index]);
    bool is_covered = at < stretches->len && spans_at(stretches, at).from <= days->starts[index] &&
                      spans_at(stretches, at).to >= days->starts[index + length];
    return is_covered ? length : 0;
}
