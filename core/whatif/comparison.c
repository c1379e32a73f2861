#include "core/whatif/comparison.h"

#include "core/whatif/capacity.h"
#include "core/whatif/outcome.h"
#include "core/whatif/proposal.h"

typedef struct {
    const Extent *extent;
    const Changes *changes;
    Demand *demand;
    GArray *capacities;
    json_t *pools, *total;
} Comparison;

static const Capacity *capacity_of(const Comparison *comparison, guint pool)
{
    return &g_array_index(comparison->capacities, Capacity, pool);
}

/* Negative if the pool stays as it was. */
static gint64 proposed_units(const Comparison *comparison, guint pool)
{
    const Changes *changes = comparison->changes;
    if (pool == POOL_OF_CPUS)
        return changes->cpus ? changes->cpus : -1;
    return member_int(changes->gpus, comparison->demand->pools->pdata[pool], -1);
}

static json_t *describe_pool(const Comparison *comparison, guint pool)
{
    const Capacity *capacity = capacity_of(comparison, pool);
    json_int_t least = G_MAXINT64, most = 0;
    for (guint i = 0; i + 1 < capacity->steps->len; i++) {
        least = MIN(least, g_array_index(capacity->steps, CapacityStep, i).units);
        most = MAX(most, g_array_index(capacity->steps, CapacityStep, i).units);
    }
    const char *source = !capacity->from_nodes ? "peak" : capacity->from_peak ? "nodes_and_peak" : "nodes";
    gint64 proposed = proposed_units(comparison, pool);
    return json_pack("{s:o, s:s, s:I, s:I, s:I, s:o}", "pool",
                     json_text(comparison->demand->pools->pdata[pool]), "capacity_source", source,
                     "least_capacity", least, "most_capacity", most, "peak_use", (json_int_t)capacity->peak,
                     "new_capacity", proposed < 0 ? json_null() : json_integer(proposed));
}

static GArray *proposed_steps(const Comparison *comparison, guint pool)
{
    gint64 units = proposed_units(comparison, pool);
    if (units < 0)
        return NULL;
    const CapacityStep steps[] = {{comparison->extent->opens, units}, {comparison->extent->closes, units}};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *steps), steps, G_N_ELEMENTS(steps));
}

typedef enum { RECORDED, BEFORE, AFTER } Scenario;

/* Each scenario starts from the outcome of the one before, so a pool that it leaves alone is not replayed. */
static void play(const Comparison *comparison, Outcome *outcome, Scenario scenario)
{
    static const char *const NAMES[] = {[RECORDED] = "recorded", [BEFORE] = "before", [AFTER] = "after"};
    outcome->new_limits = scenario == AFTER && json_object_size(comparison->changes->limits) > 0;
    for (guint pool = 0; pool < comparison->capacities->len; pool++) {
        g_autoptr(GArray) proposed = scenario == AFTER ? proposed_steps(comparison, pool) : NULL;
        const GArray *steps = proposed ? proposed : capacity_of(comparison, pool)->steps;
        if (scenario == BEFORE || proposed || outcome->new_limits)
            outcome_replay(outcome, pool, steps);
        json_object_set_new(json_array_get(comparison->pools, pool), NAMES[scenario],
                            outcome_of_pool(outcome, pool, steps));
    }
    json_object_set_new(comparison->total, NAMES[scenario], outcome_of_all(outcome));
}

static void add_distance(json_t *pool)
{
    static const char *const FIGURES[] = {"mean_wait_s", "median_wait_s", "p90_wait_s", "utilisation"};
    const json_t *recorded = member(pool, "recorded"), *before = member(pool, "before");
    json_t *distance =
        json_pack("{s:o}", "mean_wait_ratio",
                  json_ratio(member_number(before, "mean_wait_s"), member_number(recorded, "mean_wait_s")));
    for (size_t i = 0; i < G_N_ELEMENTS(FIGURES); i++) {
        const char *name = FIGURES[i];
        json_object_set_new(distance, name,
                            member(before, name) && member(recorded, name)
                                ? json_real(member_number(before, name) - member_number(recorded, name))
                                : json_null());
    }
    json_object_set_new(pool, "distance", distance);
    json_object_set_new(pool, "after", member_ref(pool, "after"));
}

static bool check_types(const Comparison *comparison, GError **error)
{
    const GPtrArray *pools = comparison->demand->pools;
    g_autofree const char **types = g_new0(const char *, pools->len);
    for (guint pool = POOL_OF_CPUS + 1; pool < pools->len; pool++)
        types[pool - 1] = pools->pdata[pool];
    return proposal_check_gpus(comparison->changes->gpus, types, error);
}

static int cpus_then_by_name(const json_t *a, const json_t *b)
{
    int order = member_is(b, "pool", "cpu") - member_is(a, "pool", "cpu");
    return order ? order : g_strcmp0(member_text(a, "pool"), member_text(b, "pool"));
}

static json_t *compare(Comparison *comparison)
{
    const Changes *changes = comparison->changes;
    const Demand *demand = comparison->demand;
    comparison->pools = json_array();
    comparison->total = json_object();
    for (guint pool = 0; pool < demand->pools->len; pool++)
        json_array_append_new(comparison->pools, describe_pool(comparison, pool));
    g_auto(Outcome) outcome = outcome_of_record(demand);
    play(comparison, &outcome, RECORDED);
    play(comparison, &outcome, BEFORE);
    if (changes->cpus || json_object_size(changes->gpus) || json_object_size(changes->limits))
        play(comparison, &outcome, AFTER);
    for (guint pool = 0; pool < demand->pools->len; pool++)
        add_distance(json_array_get(comparison->pools, pool));
    add_distance(comparison->total);
    json_sort(comparison->pools, cpus_then_by_name);
    return json_pack("{s:o, s:o, s:I, s:I, s:I, s:I, s:I}", "pools", comparison->pools, "total",
                     comparison->total, "running_at_start", (json_int_t)demand->running_at_start,
                     "waiting_at_start", (json_int_t)demand->waiting_at_start, "never_started",
                     (json_int_t)demand->never_started, "unknown_size", (json_int_t)demand->unknown_size,
                     "unknown_limit", (json_int_t)demand->unknown_limit);
}

json_t *comparison_make(const Extent *extent, const Changes *changes, GError **error)
{
    g_autoptr(Demand) demand = demand_load(extent, changes->limits, error);
    g_autoptr(GArray) capacities = demand ? capacity_load(extent, demand, error) : NULL;
    Comparison comparison = {extent, changes, demand, .capacities = capacities};
    return capacities && check_types(&comparison, error) ? compare(&comparison) : NULL;
}
