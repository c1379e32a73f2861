/* Tells the ordinary steps between snapshots from the jumps. */
#pragma once

#include "core/storage/forecast/history.h"

/* What is ordinary around one step. */
typedef struct {
    double pace;    /* a day */
    double spread;  /* the standard deviation of a step of the usual length */
    double spacing; /* that length, in days */
    double staying; /* the share of its variance that adds up from step to step, as in a random walk */
    double doubt;   /* a factor for the spread, which is the larger the fewer steps measured it */
} Usual;

/* A new array, with an entry for the step to each of at least two points. The first entry is unused. */
Usual *steps_usual(const Point *points, size_t count);

/* How far a later point lies above where the usual pace would have taken an earlier one. */
double steps_excess(const Point *from, const Point *to, const Usual *usual);

/* A suspect step is enough to doubt a few points. To take a level as moved for good needs a sure one. */
typedef enum { STEP_PLAIN, STEP_SUSPECT, STEP_SURE } Verdict;

/* Whether the excess is too large for noise. */
Verdict steps_judge(const Point *from, const Point *to, const Usual *usual);

/* Whether the step to a point is like most of those around it, as after a change of pace. */
bool steps_is_in_a_run(const Point *points, size_t count, size_t at, const Usual *usual);

/* Marks the purges that noise hides from one step, but not from the means of a week either side. */
void steps_mark_faint_purges(History *history);
