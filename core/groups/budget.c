#include "core/groups/budget.h"

#include <math.h>

/* As for storage, no date is given beyond ten years. */
enum { HORIZON_DAYS = 3652, NEVER = -1 };

typedef struct {
    double used, pace; /* the pace is negative before the period has a whole day */
    Day spent_on;      /* or NEVER */
} Use;

/* What part of Slurm's count goes each day, continuously. */
static double decay_of(const Budget *budget)
{
    return budget->half_life_s ? G_LN2 * DAY_S / (double)budget->half_life_s : 0;
}

static Use add_up(const Budget *budget, const GArray *days, Day as_of, Day last_whole_day)
{
    const Period *period = &budget->period;
    Day pace_from = MAX(last_whole_day - PACE_DAYS + 1, period->has_from ? period->from : 0), last = 0;
    Use use = {.spent_on = NEVER};
    double decay = decay_of(budget), recent = 0;
    for (guint i = 0; i < days->len && g_array_index(days, DayHours, i).day <= as_of; i++) {
        const DayHours *day = &g_array_index(days, DayHours, i);
        use.used = use.used * exp(-decay * (day->day - last)) + day->hours;
        last = day->day;
        use.spent_on = use.used < budget->hours ? NEVER : use.spent_on == NEVER ? last : use.spent_on;
        recent += last >= pace_from && last <= last_whole_day ? day->hours : 0;
    }
    use.used = budget->counted >= 0 ? budget->counted : use.used * exp(-decay * (as_of - last));
    use.pace = last_whole_day >= pace_from ? recent / (last_whole_day - pace_from + 1) : -1;
    return use;
}

/* A count that decays levels off at pace / decay, and so may never get there. */
static double days_left(const Budget *budget, const Use *use)
{
    double decay = decay_of(budget);
    if (use->pace <= decay * budget->hours)
        return INFINITY;
    if (decay == 0)
        return (budget->hours - use->used) / use->pace;
    return log((use->pace - decay * use->used) / (use->pace - decay * budget->hours)) / decay;
}

static double used_after(const Budget *budget, const Use *use, int days)
{
    double decay = decay_of(budget);
    return decay == 0 ? use->used + use->pace * days
                      : use->pace / decay + (use->used - use->pace / decay) * exp(-decay * days);
}

static Day day_run_out(const Budget *budget, const Use *use, Day as_of)
{
    if (use->used >= budget->hours)
        return use->spent_on;
    /* A quotient that is whole on paper must not round up to another day. */
    double days = ceil(days_left(budget, use) - 1e-9);
    return days <= (budget->period.has_to ? budget->period.to - as_of : HORIZON_DAYS) ? as_of + (Day)days
                                                                                      : NEVER;
}

static const char *state_of(const Budget *budget, const Use *use, Day runs_out, Day today)
{
    if (budget->period.has_from && today < budget->period.from)
        return "upcoming";
    if (budget->period.has_to && today > budget->period.to)
        return "ended";
    return use->used >= budget->hours ? "spent" : runs_out != NEVER ? "running_out" : "on_track";
}

json_t *budget_describe(const Budget *budget, const GArray *days, const BudgetClock *clock)
{
    const Period *period = &budget->period;
    Day end = period->has_to ? period->to : clock->as_of, as_of = MIN(clock->as_of, end);
    Use use = add_up(budget, days, as_of, MIN(clock->last_whole_day, end));
    Day runs_out = day_run_out(budget, &use, as_of);
    return json_pack(
        "{s:s, s:o, s:s, s:o, s:s, s:o, s:o, s:o, s:f, s:f, s:f, s:o, s:o, s:s, s:o, s:o, s:o, s:b}", "group",
        budget->group, "cluster", json_text(budget->cluster), "measure", budget->measure, "gpu_type",
        json_text(budget->gpu_type), "source", budget->from_slurm ? "slurm" : "file", "from",
        json_day(period->has_from, period->from), "to", json_day(period->has_to, period->to), "as_of",
        json_day(true, as_of), "budget", budget->hours, "used", use.used, "left",
        MAX(budget->hours - use.used, 0), "share", json_ratio(use.used, budget->hours), "pace_per_day",
        use.pace < 0 ? json_null() : json_real(use.pace), "state",
        state_of(budget, &use, runs_out, clock->today), "runs_out", json_day(runs_out != NEVER, runs_out),
        "expected",
        period->has_to && use.pace >= 0 ? json_real(used_after(budget, &use, end - as_of)) : json_null(),
        "half_life_s", budget->half_life_s ? json_integer(budget->half_life_s) : json_null(), "estimated",
        budget->from_slurm && budget->counted < 0);
}
