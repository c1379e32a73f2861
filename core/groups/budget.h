/* Hours that a group may use in a period, and how far they will go. docs/reference/groups.md has a worked
 * example. */
#pragma once

#include "core/base/json.h"
#include "core/base/period.h"

/* Long enough to span a group's busy and quiet weeks. */
enum { PACE_DAYS = 30 };

typedef struct {
    const char *group, *measure;
    const char *cluster, *gpu_type; /* NULL for any */
    Period period;
    double hours;
    bool from_slurm;
    gint64 half_life_s; /* of Slurm's count; 0 if nothing is forgotten */
    double counted;     /* by Slurm; negative if that is unknown */
} Budget;

typedef struct {
    Day day;
    double hours;
} DayHours;

typedef struct {
    Day today;          /* decides whether a budget is in force */
    Day as_of;          /* the last day whose jobs are known */
    Day last_whole_day; /* the same, unless that day is not over */
} BudgetClock;

/* A new row. `days` (of DayHours) is the group's use from the period's start on, in order. */
json_t *budget_describe(const Budget *budget, const GArray *days, const BudgetClock *clock);
