#include "core/wait/plan.h"

#include <string.h>

void plan_init(Plan *plan, gint64 free, const Horizon *releases)
{
    plan->count = 1;
    plan->steps[0].from = 0;
    plan->steps[0].free = free;
    for (int slot = 0; slot < HORIZON_SLOTS; slot++)
        if (releases->amount[slot]) {
            free += releases->amount[slot];
            plan->steps[plan->count].from = releases->seconds[slot];
            plan->steps[plan->count++].free = free;
        }
}

static gint64 at_most_all(const Plan *plan, gint64 cpus)
{
    return MIN(cpus, plan->steps[plan->count - 1].free);
}

static int first_step(const Plan *plan, gint64 cpus, gint64 seconds)
{
    int first = 0;
    for (int i = 0; i < plan->count - 1; i++) {
        if (plan->steps[i].free < cpus)
            first = i + 1;
        else if (plan->steps[i + 1].from - plan->steps[first].from >= seconds)
            break;
    }
    return first;
}

gint64 plan_start(const Plan *plan, gint64 cpus, gint64 seconds)
{
    return plan->steps[first_step(plan, at_most_all(plan, cpus), seconds)].from;
}

void plan_book(Plan *plan, gint64 cpus, gint64 seconds)
{
    cpus = at_most_all(plan, cpus);
    int at = first_step(plan, cpus, seconds);
    gint64 end = plan->steps[at].from + seconds;
    for (; at < plan->count && plan->steps[at].from < end; at++)
        plan->steps[at].free -= cpus;
    if (at < plan->count && plan->steps[at].from == end)
        return;
    memmove(&plan->steps[at + 1], &plan->steps[at], (size_t)(plan->count++ - at) * sizeof plan->steps[0]);
    plan->steps[at].from = end;
    plan->steps[at].free = plan->steps[at - 1].free + cpus;
}

gint64 plan_spare(const Plan *plan, gint64 seconds)
{
    gint64 spare = plan->steps[0].free;
    for (int i = 1; i < plan->count && plan->steps[i].from < seconds; i++)
        spare = MIN(spare, plan->steps[i].free);
    return spare;
}
