#include "core/whatif/capacity.h"

#include "core/base/order.h"

/* A run's start or end. One that takes no time adds nothing, but still shows that there was room for it. */
typedef struct {
    gint64 at;
    gint32 change, at_least;
} Event;

static CapacityStep *step_at(const GArray *steps, guint index)
{
    return &g_array_index(steps, CapacityStep, index);
}

/* Ends come before the starts of the same second. */
static int by_time(const void *a, const void *b)
{
    const Event *left = a, *right = b;
    if (left->at != right->at)
        return left->at < right->at ? -1 : 1;
    return COMPARE(left->change, right->change);
}

static GArray *recorded_events(const Demand *demand, guint pool)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(Event));
    for (guint i = 0; i < demand->claims->len; i++) {
        const Claim *claim = demand_claim(demand, i);
        if (claim->pool != pool)
            continue;
        gint64 start = claim_recorded_start(claim);
        gint32 held = claim->run_s > 0 ? claim->need : 0;
        g_array_append_vals(events, (Event[]){{start, held, claim->need}, {start + claim->run_s, -held, 0}},
                            2);
    }
    g_array_sort(events, by_time);
    return events;
}

typedef struct {
    const GArray *events;
    guint next;
    gint64 used;
} Sweep;

/* The most in use from `from` until just before `to`. Calls go forward in time. */
static gint64 peak_between(Sweep *sweep, gint64 from, gint64 to)
{
    gint64 peak = 0;
    for (; sweep->next < sweep->events->len; sweep->next++) {
        const Event *event = &g_array_index(sweep->events, Event, sweep->next);
        if (event->at >= to)
            break;
        if (event->at > from)
            peak = MAX(peak, sweep->used);
        if (event->at >= from)
            peak = MAX(peak, event->at_least);
        sweep->used += event->change;
    }
    return MAX(peak, sweep->used);
}

static void raise_to_peaks(Capacity *capacity, const Demand *demand, guint pool, gint64 closes)
{
    g_autoptr(GArray) events = recorded_events(demand, pool);
    Sweep sweep = {.events = events};
    GArray *steps = capacity->steps;
    for (guint i = 0; i < steps->len; i++) {
        CapacityStep *step = step_at(steps, i);
        gint64 peak = peak_between(&sweep, step->from, i + 1 < steps->len ? step[1].from : closes);
        capacity->from_peak |= peak > step->units;
        capacity->from_nodes |= peak <= step->units && step->units > 0;
        capacity->peak = MAX(capacity->peak, peak);
        step->units = MAX(step->units, peak);
    }
    /* A job that was still waiting at the close may have been waiting for nodes that came later. */
    gint64 later_peak = peak_between(&sweep, closes, G_MAXINT64);
    CapacityStep later = {closes, MAX(step_at(steps, steps->len - 1)->units, later_peak)};
    g_array_append_val(steps, later);
}

static void capacity_clear(void *capacity)
{
    g_array_unref(((Capacity *)capacity)->steps);
}

static void add_missing_pools(GArray *capacities, const Demand *demand, gint64 opens)
{
    while (capacities->len < demand->pools->len) {
        Capacity capacity = {.steps = g_array_new(FALSE, FALSE, sizeof(CapacityStep))};
        g_array_append_vals(capacity.steps, &(CapacityStep){opens, 0}, 1);
        g_array_append_val(capacities, capacity);
    }
}

GArray *capacity_load(const Extent *extent, Demand *demand, GError **error)
{
    g_autoptr(Query) query = extent_query(extent, "whatif_nodes", error);
    g_autoptr(Rows) rows = query ? query_rows(query, extent->selection->db, error) : NULL;
    if (!rows)
        return NULL;
    GArray *capacities = g_array_new(FALSE, FALSE, sizeof(Capacity));
    g_array_set_clear_func(capacities, capacity_clear);
    add_missing_pools(capacities, demand, extent->opens);
    for (int row = 0; row < rows_count(rows); row++) {
        guint pool = rows_text(rows, row, 0) ? demand_pool_of(demand, rows_text(rows, row, 0)) : POOL_OF_CPUS;
        add_missing_pools(capacities, demand, extent->opens);
        GArray *steps = g_array_index(capacities, Capacity, pool).steps;
        CapacityStep step = {rows_int(rows, row, 1, 0), rows_int(rows, row, 2, 0)};
        if (step.from == extent->opens)
            *step_at(steps, 0) = step;
        else
            g_array_append_val(steps, step);
    }
    for (guint pool = 0; pool < capacities->len; pool++)
        raise_to_peaks(&g_array_index(capacities, Capacity, pool), demand, pool, extent->closes);
    return capacities;
}

double capacity_mean(const GArray *steps)
{
    const CapacityStep *first = step_at(steps, 0), *last = step_at(steps, steps->len - 1);
    double sum = 0;
    for (const CapacityStep *step = first; step < last; step++)
        sum += (double)step->units * (double)(step[1].from - step->from);
    return sum / (double)(last->from - first->from);
}
