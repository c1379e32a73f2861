#include "core/storage/forecast/history.h"

#include <math.h>

#include "core/storage/forecast/steps.h"

enum {
    LEAST_POINTS = 3,    /* two give a pace, and a third says how good it is */
    LEAST_DAYS = 14,     /* less would show the working week rather than a trend */
    MOST_DAYS = 3 * 365, /* what is older tells of other users and other machines */
    SPARSE_POINTS = 12,  /* but this many are kept, however old */
    SPIKE_DAYS = 30,     /* scratch data of a campaign of jobs is gone within a month */
    SURGE_DAYS = 14,     /* most of it within two weeks, so a rise that is older is taken to stay */
    HABIT = 3,           /* what has happened this often will happen again */
    MANY_PURGES = 6,     /* this many are routine even with no timetable */
};

/* A spike is over when this share of it is left, as noise seldom lets it end exactly where it began. */
static const double SPIKE_REMAINDER = 0.25;
/* Purges by timetable are this even, allowing for short months and missed snapshots. */
static const double EVEN_INTERVALS = 1.3;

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

/* The point at which a jump from the point before `at` is undone, or 0. */
static size_t end_of_spike(const Point *points, size_t count, const Point *before, size_t at,
                           const Usual *usual)
{
    double jump = steps_excess(before, points + at, usual);
    for (size_t i = at + 1; i < count && points[i - 1].day - points[at].day < SPIKE_DAYS; i++) {
        if (steps_excess(before, points + i, usual) / jump >= SPIKE_REMAINDER)
            continue;
        /* A dip ends at once, as after a failed scan. One that fills slowly was a purge. */
        if (jump > 0 || steps_excess(points + i - 1, points + i, usual) > -jump / 2)
            return i;
        break;
    }
    return 0;
}

static History without_spikes(const Point *points, size_t count)
{
    g_autofree Usual *usual = steps_usual(points, count);
    History history = {.samples = g_new(Sample, count)};
    history.samples[history.count++] = (Sample){points->day, points->used, 0};
    const Point *before = points;
    for (size_t i = 1; i < count;) {
        double jump = steps_jump(before, points + i, usual + i, count);
        if (jump != 0 && before == points + i - 1 && steps_is_in_a_run(points, count, i, usual + i))
            jump = 0;
        size_t end = jump != 0 ? end_of_spike(points, count, before, i, usual + i) : 0;
        if (end) {
            i = end;
            continue;
        }
        history.samples[history.count++] = (Sample){points[i].day, points[i].used, jump};
        before = points + i++;
    }
    return history;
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

static void set_surge_aside(History *history)
{
    const Sample *samples = history->samples;
    size_t end = history->count;
    Day last = samples[end - 1].day;
    double risen = 0;
    for (size_t i = end - 1; i >= LEAST_POINTS && last - samples[i].day < SURGE_DAYS; i--) {
        risen += samples[i].shift;
        if (samples[i].shift > 0 && risen > 0) {
            history->count = i;
            history->surge = risen;
        }
    }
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
    History history = without_spikes(series->points + first, series->count - first);
    keep_habitual_jumps(&history);
    set_surge_aside(&history);
    steps_mark_faint_purges(&history);
    if (!has_a_plain_step(&history))
        for (size_t i = 0; i < history.count; i++)
            history.samples[i].shift = 0;
    return history;
}

History history_peaks(const History *history)
{
    History peaks = {.samples = g_new(Sample, history->count)};
    const Sample *last = history->samples + history->count - 1;
    Day shortest = G_MAXINT32, longest = 0;
    for (const Sample *sample = history->samples; sample < last; sample++) {
        /* A purge may take several days. */
        if (sample[1].shift >= 0 || sample[1].used >= sample->used || sample->shift < 0)
            continue;
        if (peaks.count) {
            Day interval = sample->day - peaks.samples[peaks.count - 1].day;
            shortest = MIN(shortest, interval);
            longest = MAX(longest, interval);
        }
        peaks.samples[peaks.count++] = (Sample){sample->day, sample->used, 0};
    }
    bool is_routine =
        peaks.count >= MANY_PURGES || (peaks.count >= HABIT && longest <= EVEN_INTERVALS * shortest);
    if (!is_routine || last->day - peaks.samples[peaks.count - 1].day > EVEN_INTERVALS * longest)
        peaks.count = 0;
    return peaks;
}
