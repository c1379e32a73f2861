#include "core/storage/forecast/history.h"

#include <math.h>

#include "core/storage/forecast/quantile.h"
#include "core/storage/forecast/spikes.h"
#include "core/storage/forecast/steps.h"

enum {
    LEAST_POINTS = 3,    /* two give a pace, and a third says how good it is */
    LEAST_DAYS = 14,     /* less would show the working week rather than a trend */
    MOST_DAYS = 3 * 365, /* what is older tells of other users and other machines */
    SPARSE_POINTS = 12,  /* but this many are kept, however old */
    MANY_PURGES = 6,     /* this many are routine even with no timetable */
};

/* Purges by timetable keep this close to their usual interval, given short months and missed snapshots. */
static const double EVEN_INTERVAL = 0.15;
/* Most intervals must be even, not all: a gap in the snapshots may hide a purge. */
static const double EVEN_SHARE = 0.6;
/* After this many times the longest wait for a purge, they have stopped. */
static const double OVERDUE = 1.5;

bool history_is_enough(const Point *points, size_t count)
{
    return count >= LEAST_POINTS && points[count - 1].day - points[0].day >= LEAST_DAYS;
}

void history_clear(History *history)
{
    g_clear_pointer(&history->samples, g_free);
}

/* The first point that tells of today's pace. */
static size_t first_of_use(const Point *points, size_t count)
{
    size_t first = 0;
    while (count - first > SPARSE_POINTS && points[count - 1].day - points[first].day > MOST_DAYS &&
           history_is_enough(points + first + 1, count - first - 1))
        first++;
    /* An account that was not yet in use would make the rest look less noisy than it is. */
    while (points[first].used <= 0 && points[first + 1].used <= 0 &&
           history_is_enough(points + first + 1, count - first - 1))
        first++;

    /* One that has stood still for twice as long as ever before has stopped, as at its quota. */
    size_t still = first;
    Day longest = 0;
    for (size_t i = first + 1; i < count; i++) {
        if (points[i].used != points[still].used) {
            longest = MAX(longest, points[i].day - points[still].day);
            still = i;
        }
    }
    bool has_stopped = history_is_enough(points + still, count - still) &&
                       points[count - 1].day - points[still].day > 2 * longest;
    return has_stopped ? still : first;
}

/* Some owners grow by jumps alone, and delete likewise. Their jumps are then the pace itself. */
static void keep_habitual_jumps(History *history)
{
    Sample *samples = history->samples, *last = samples + history->count - 1;
    size_t rises = 0, falls = 0;
    double risen = 0, fallen = 0;
    for (const Sample *sample = samples + 1; sample <= last; sample++) {
        /* A spike may take several days to build. */
        rises += sample->shift > 0 && sample[-1].shift <= 0;
        falls += sample->shift < 0;
        risen += MAX(sample->shift, 0);
        fallen += MIN(sample->shift, 0);
    }
    if (rises < HABIT)
        return;
    bool churns = falls >= HABIT && risen > last->used - samples->used - risen - fallen;
    for (Sample *sample = samples; sample <= last; sample++)
        if (sample->shift > 0 || churns)
            sample->shift = 0;
}

static bool has_a_plain_step(const History *history)
{
    for (size_t i = 1; i < history->count; i++)
        if (history->samples[i].shift == 0)
            return true;
    return false;
}

History history_of(const Series *series)
{
    size_t first = first_of_use(series->points, series->count);
    History history = spikes_take_out(series->points + first, series->count - first);
    keep_habitual_jumps(&history);
    steps_mark_faint_purges(&history);
    if (!has_a_plain_step(&history))
        for (size_t i = 0; i < history.count; i++)
            history.samples[i].shift = 0;
    return history;
}

/* The usual days between purges, or 0 if they are not routine or have stopped. */
static Day routine_interval(const History *peaks, Day today)
{
    if (peaks->count < HABIT)
        return 0;
    size_t count = peaks->count - 1, even = 0;
    g_autofree double *intervals = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        intervals[i] = peaks->samples[i + 1].day - peaks->samples[i].day;
    double usual = quantile_of(intervals, count, 0.5), longest = quantile_of(intervals, count, 1);
    for (size_t i = 0; i < count; i++)
        even += fabs(intervals[i] - usual) <= EVEN_INTERVAL * usual;
    bool is_routine = peaks->count >= MANY_PURGES || (double)even >= EVEN_SHARE * (double)count;
    return is_routine && today - peaks->samples[count].day <= OVERDUE * longest ? (Day)usual : 0;
}

History history_peaks(const History *history)
{
    History peaks = {.samples = g_new(Sample, history->count)};
    const Sample *last = history->samples + history->count - 1;
    for (const Sample *sample = history->samples; sample < last; sample++) {
        /* A purge may take several days. */
        if (sample[1].shift < 0 && sample[1].used < sample->used && sample->shift >= 0)
            peaks.samples[peaks.count++] = (Sample){sample->day, sample->used, 0};
    }
    peaks.interval = routine_interval(&peaks, last->day);
    peaks.count = peaks.interval ? peaks.count : 0;
    return peaks;
}
