#include "core/storage/forecast/steps.h"

#include <math.h>

#include "core/storage/forecast/quantile.h"

enum {
    BLOCK = 40, /* steps enough to know their spread, yet few enough that growth hardly changes it */
    RUN = 5,    /* more steps alike than this, in a row, are a pace */
    STRIDE = 4, /* steps enough for a random walk to show, yet few enough that most miss a spike */
    WEEK = 7,   /* a mean of this many daily points is free of the weekly cycle */
};

/* Normal noise goes this many standard deviations once in a thousand steps, and once in a million. */
static const double SUSPECT_SPREADS = 3.3, SURE_SPREADS = 4.8;
/* A spread that is measured on this many steps is so doubtful that the bar doubles. */
static const double DOUBTFUL_STEPS = 4;
/* A move under this share of the level is not worth telling from growth, however smooth the rest. */
static const double LEAST_JUMP = 0.005;
/* Even pure scatter adds up a little over a gap, as the pace that bridges it is not exact. */
static const double LEAST_STAYING = 0.15;
/* Two thirds of normal noise lie within one standard deviation, and a third of the steps may be wild. */
static const double ONE_SPREAD = 0.68;

static double days_to(const Point *point)
{
    return point->day - point[-1].day;
}

static double pace_to(const Point *point)
{
    return (point->used - point[-1].used) / days_to(point);
}

double steps_excess(const Point *from, const Point *to, const Usual *usual)
{
    return to->used - from->used - usual->pace * (to->day - from->day);
}

Verdict steps_judge(const Point *from, const Point *to, const Usual *usual)
{
    double days = to->day - from->day, excess = fabs(steps_excess(from, to, usual));
    double spread =
        usual->spread * usual->doubt * sqrt(1 + usual->staying * MAX(0, days / usual->spacing - 1));
    if (excess <= SUSPECT_SPREADS * spread || excess <= LEAST_JUMP * MAX(from->used, to->used) ||
        excess <= fabs(usual->pace) * MIN(days, MONTH_DAYS) / 2)
        return STEP_PLAIN;
    return excess > SURE_SPREADS * spread ? STEP_SURE : STEP_SUSPECT;
}

static double share_that_stays(const Point *points, size_t count, const Usual *usual)
{
    double values[2 * BLOCK];
    for (size_t i = STRIDE; i < count; i++)
        values[i - STRIDE] = fabs(steps_excess(points + i - STRIDE, points + i, usual));
    double ratio = quantile_of(values, count - STRIDE, ONE_SPREAD) / usual->spread;
    return CLAMP((ratio * ratio - 1) / (STRIDE - 1), LEAST_STAYING, 1);
}

/* Of the steps to `count` points, fewer than two blocks. */
static Usual usual_in_block(const Point *points, size_t count)
{
    double values[2 * BLOCK];
    Usual usual = {.staying = 1, .doubt = 1 + DOUBTFUL_STEPS / (double)count};
    for (size_t i = 0; i < count; i++)
        values[i] = days_to(points + i);
    usual.spacing = quantile_of(values, count, 0.5);
    for (size_t i = 0; i < count; i++)
        values[i] = pace_to(points + i);
    usual.pace = quantile_of(values, count, 0.5);
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(steps_excess(points + i - 1, points + i, &usual));
    usual.spread = quantile_of(values, count, ONE_SPREAD);

    /* In a sum of steps their noise cancels, so it gives a far better pace than their median. */
    double grown = 0, days = 0;
    for (const Point *point = points; point < points + count; point++) {
        if (steps_judge(point - 1, point, &usual) != STEP_SURE) {
            grown += point->used - point[-1].used;
            days += days_to(point);
        }
    }
    usual.pace = days > 0 ? grown / days : usual.pace;
    if (count >= BLOCK && usual.spread > 0)
        usual.staying = share_that_stays(points, count, &usual);
    return usual;
}

Usual *steps_usual(const Point *points, size_t count)
{
    Usual *usual = g_new0(Usual, count);
    size_t steps = count - 1, blocks = MAX(1, steps / BLOCK);
    for (size_t block = 0; block < blocks; block++) {
        size_t first = 1 + block * steps / blocks, end = 1 + (block + 1) * steps / blocks;
        Usual found = usual_in_block(points + first, end - first);
        for (size_t i = first; i < end; i++)
            usual[i] = found;
    }
    return usual;
}

bool steps_is_in_a_run(const Point *points, size_t count, size_t at, const Usual *usual)
{
    double paces[2 * RUN + 1];
    size_t width = MIN(G_N_ELEMENTS(paces), count - 1);
    size_t first = MIN(at > RUN ? at - RUN : 1, count - width);
    for (size_t i = 0; i < width; i++)
        paces[i] = pace_to(points + first + i);
    Usual nearby = *usual;
    nearby.pace = quantile_of(paces, width, 0.5);
    return fabs(steps_excess(points + at - 1, points + at, &nearby)) <
           fabs(steps_excess(points + at - 1, points + at, usual)) / 2;
}

typedef struct {
    double days, used;
} Sums;

/* From the mean of the week before a sample to that of the week that it starts. */
static Sums move_at(const Sums *sums)
{
    return (Sums){(sums[WEEK].days - 2 * sums->days + sums[-WEEK].days) / WEEK,
                  (sums[WEEK].used - 2 * sums->used + sums[-WEEK].used) / WEEK};
}

void steps_mark_faint_purges(History *history)
{
    size_t known = history->count;
    if (known < (size_t)BLOCK + WEEK + WEEK)
        return;
    Sample *samples = history->samples;
    g_autofree Sums *sums = g_new0(Sums, known + 1);
    double shifted = 0;
    for (size_t i = 0; i < known; i++) {
        shifted += samples[i].shift;
        sums[i + 1] = (Sums){sums[i].days + samples[i].day, sums[i].used + samples[i].used - shifted};
    }

    size_t count = known + 1 - WEEK - WEEK;
    g_autofree double *excess = g_new(double, count);
    g_autofree double *values = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        Sums move = move_at(sums + WEEK + i);
        values[i] = move.used / move.days;
    }
    double pace = quantile_of(values, count, 0.5);
    for (size_t i = 0; i < count; i++) {
        Sums move = move_at(sums + WEEK + i);
        excess[i] = move.used - pace * move.days;
        values[i] = fabs(excess[i]);
    }
    double bar = SURE_SPREADS * (1 + DOUBTFUL_STEPS / (double)count) * quantile_of(values, count, ONE_SPREAD);

    for (size_t i = 0; i < count; i++) {
        Sample *sample = samples + WEEK + i;
        bool is_purge = excess[i] < -MAX(bar, LEAST_JUMP * sample->used) && sample->shift == 0 &&
                        sample->used < sample[-1].used;
        /* A purge is the bottom of a dip that is over in a week. A slower pace goes on. */
        for (size_t near = i > WEEK ? i - WEEK : 0; is_purge && near <= i + WEEK && near < count; near++) {
            bool is_edge = near + WEEK == i || near == i + WEEK;
            is_purge = near == i || excess[near] > (is_edge ? excess[i] / 2 : excess[i]);
        }
        if (is_purge)
            sample->shift = excess[i];
    }
}
