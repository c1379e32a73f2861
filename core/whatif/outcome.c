#include "core/whatif/outcome.h"

#include "core/base/order.h"
#include "core/whatif/capacity.h"

#define ALL_POOLS G_MAXUINT

Outcome outcome_of_record(const Demand *demand)
{
    Outcome outcome = {demand, g_new(gint64, demand->claims->len), false};
    for (guint i = 0; i < demand->claims->len; i++)
        outcome.starts[i] = claim_recorded_start(demand_claim(demand, i));
    return outcome;
}

void outcome_clear(Outcome *outcome)
{
    g_clear_pointer(&outcome->starts, g_free);
}

static gint32 new_limit_of(const Outcome *outcome, const Claim *claim)
{
    return outcome->new_limits && claim->wait_s != NOT_QUEUED && claim->new_limit_s ? claim->new_limit_s
                                                                                    : G_MAXINT32;
}

static gint32 run_time_of(const Outcome *outcome, const Claim *claim)
{
    return MIN(claim->run_s, new_limit_of(outcome, claim));
}

static ReplayJob job_of(const Outcome *outcome, const Claim *claim)
{
    /* A run can outlast its limit by Slurm's grace, and one with no known limit has only its run time. */
    gint32 limit_s = MAX(claim->limit_s, claim->run_s);
    return (ReplayJob){.arrival = claim->arrival,
                       .need = claim->need,
                       .run_s = run_time_of(outcome, claim),
                       .limit_s = MIN(limit_s, new_limit_of(outcome, claim)),
                       .pinned = claim->wait_s == NOT_QUEUED};
}

void outcome_replay(Outcome *outcome, guint pool, const GArray *steps)
{
    const Demand *demand = outcome->demand;
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(ReplayJob));
    for (guint i = 0; i < demand->claims->len; i++) {
        if (demand_claim(demand, i)->pool == pool) {
            ReplayJob job = job_of(outcome, demand_claim(demand, i));
            g_array_append_val(jobs, job);
        }
    }
    replay_run(jobs, steps);
    for (guint i = 0, job = 0; i < demand->claims->len; i++)
        if (demand_claim(demand, i)->pool == pool)
            outcome->starts[i] = g_array_index(jobs, ReplayJob, job++).start;
}

/* As PostgreSQL's percentile_cont(), which the other pages' waits come from. */
static json_t *percentile(const GArray *sorted, double fraction)
{
    if (sorted->len == 0)
        return json_null();
    double place = fraction * (sorted->len - 1);
    guint below = (guint)place, above = MIN(below + 1, sorted->len - 1);
    double low = g_array_index(sorted, double, below), high = g_array_index(sorted, double, above);
    return json_real(low + (high - low) * (place - below));
}

static gint64 last_start_of_run(const Outcome *outcome, guint first)
{
    gint64 start = outcome->starts[first];
    for (guint i = first + 1; i < outcome->demand->claims->len && demand_claim(outcome->demand, i)->same_run;
         i++)
        start = MAX(start, outcome->starts[i]);
    return start;
}

static json_t *describe_waits(const Outcome *outcome, guint pool)
{
    g_autoptr(GArray) waits = g_array_new(FALSE, FALSE, sizeof(double));
    json_int_t unfit = 0, cut = 0;
    double sum = 0;
    for (guint i = 0; i < outcome->demand->claims->len; i++) {
        const Claim *claim = demand_claim(outcome->demand, i);
        if (claim->wait_s == NOT_QUEUED || (pool == ALL_POOLS ? claim->same_run : claim->pool != pool))
            continue;
        gint64 start = pool == ALL_POOLS ? last_start_of_run(outcome, i) : outcome->starts[i];
        if (start == REPLAY_NEVER) {
            unfit++;
            continue;
        }
        double wait = (double)(start - claim->arrival);
        g_array_append_val(waits, wait);
        sum += wait;
        cut += run_time_of(outcome, claim) < claim->run_s;
    }
    g_array_sort(waits, compare_doubles);
    return json_pack("{s:I, s:I, s:I, s:o, s:o, s:o, s:n, s:n}", "jobs", (json_int_t)waits->len, "unfit_jobs",
                     unfit, "cut_jobs", cut, "mean_wait_s", json_ratio(sum, waits->len), "median_wait_s",
                     percentile(waits, 0.5), "p90_wait_s", percentile(waits, 0.9), "capacity", "utilisation");
}

static double mean_use(const Outcome *outcome, guint pool, gint64 opens, gint64 closes)
{
    double sum = 0;
    for (guint i = 0; i < outcome->demand->claims->len; i++) {
        const Claim *claim = demand_claim(outcome->demand, i);
        gint64 start = outcome->starts[i];
        if (claim->pool != pool || start >= closes)
            continue;
        gint64 end = start + run_time_of(outcome, claim), inside = MIN(end, closes) - MAX(start, opens);
        sum += (double)claim->need * (double)MAX(inside, 0);
    }
    return sum / (double)(closes - opens);
}

json_t *outcome_of_pool(const Outcome *outcome, guint pool, const GArray *steps)
{
    json_t *figures = describe_waits(outcome, pool);
    double capacity = capacity_mean(steps);
    double use = mean_use(outcome, pool, g_array_index(steps, CapacityStep, 0).from,
                          g_array_index(steps, CapacityStep, steps->len - 1).from);
    json_object_set_new(figures, "capacity", json_real(capacity));
    json_object_set_new(figures, "utilisation", json_ratio(use, capacity));
    return figures;
}

json_t *outcome_of_all(const Outcome *outcome)
{
    return describe_waits(outcome, ALL_POOLS);
}
