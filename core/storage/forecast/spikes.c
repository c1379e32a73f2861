#include "core/storage/forecast/spikes.h"

#include <math.h>

#include "core/storage/forecast/steps.h"

enum {
    SPIKE_DAYS = 30,  /* the scratch data of a campaign of jobs is gone within a month */
    SURGE_DAYS = 14,  /* mostly within two weeks, so a rise that is older is taken to stay */
    DIP_DAYS = 7,     /* a failing scan or a missing storage target is mended within a week */
    FLANK_POINTS = 4, /* lower points on each side of a hump; fewer could be dips */
    LEAST_KEPT = 3,   /* samples before a surge, to have a pace that it departs from */
};

/* A spike is over when this share of it is left, as noise seldom lets it end exactly where it began. */
static const double REMAINDER = 0.3;

/* Noise is seldom this many standard deviations of a step above its flanks, and is no loss when it is. */
static const double HUMP_SPREADS = 2.5;
/* A hump under this share of the level does no harm. */
static const double LEAST_HUMP = 0.02;

typedef struct {
    const Point *points;
    size_t count;
    const Usual *usual;
    History history;
    size_t spikes, lasting_rises;
    size_t surge_start; /* the first sample that may be part of a surge, or 0 */
} Walk;

static Point point_of(const Sample *sample)
{
    return (Point){sample->day, sample->used};
}

/* Whether a point stands clear of enough of those on one side: -1 for before, 1 for after. */
static bool is_above_flank(const Walk *walk, size_t at, ptrdiff_t side)
{
    const Point *point = walk->points + at, *end = side < 0 ? walk->points : walk->points + walk->count - 1;
    const Usual *usual = walk->usual + at;
    double bar = point->used - MAX(HUMP_SPREADS * usual->spread, LEAST_HUMP * point->used);
    /* Growth must not make a flank look low. */
    double pace = side < 0 ? MAX(usual->pace, 0) : MIN(usual->pace, 0);
    int lower = 0;
    for (const Point *other = point; other != end && lower < FLANK_POINTS;) {
        other += side;
        if (ABS(other->day - point->day) > SPIKE_DAYS / 2)
            break;
        lower += other->used + pace * (point->day - other->day) < bar;
    }
    return lower == FLANK_POINTS;
}

/* Copies the points that are in no hump: a spike may build and fade over days, with no one step to show it.
 */
static size_t copy_without_humps(Walk *walk, Point *kept)
{
    size_t count = 0;
    for (size_t i = 0; i < walk->count; i++) {
        const Point *point = walk->points + i;
        if (!is_above_flank(walk, i, 1) || !is_above_flank(walk, i, -1))
            kept[count++] = *point;
        else if (kept[count - 1].day == point[-1].day)
            walk->spikes += steps_judge(point - 1, point, walk->usual + i) == STEP_SURE;
    }
    return count;
}

/* The first point at which the jump to the point `at` is undone, or 0. */
static size_t undone_at(const Walk *walk, const Point *before, size_t at, double jump)
{
    const Point *points = walk->points;
    int longest = jump > 0 ? SPIKE_DAYS : DIP_DAYS;
    for (size_t i = at + 1; i < walk->count && points[i - 1].day - points[at].day < longest; i++) {
        double left = steps_excess(before, points + i, walk->usual + at) / jump;
        /* A dip ends at once, and where it began. Anything else after a fall is a purge, and then growth. */
        bool ends_at_once = steps_excess(points + i - 1, points + i, walk->usual + at) > -jump / 2;
        if (left < REMAINDER && (jump > 0 || (left > -REMAINDER && ends_at_once)))
            return i;
    }
    return 0;
}

/* Takes back the samples of a spike that rose too gently to be seen, if the fall to the point `at` ends one.
 */
static bool take_back_rise(Walk *walk, size_t at, double fall)
{
    History *history = &walk->history;
    Day top = history->samples[history->count - 1].day;
    for (size_t i = history->count - 1; i > 0 && top - history->samples[i].day < SURGE_DAYS; i--) {
        Point foot = point_of(history->samples + i - 1);
        if (history->samples[i].shift < 0)
            break;
        if (fabs(steps_excess(&foot, walk->points + at, walk->usual + at) / fall) < REMAINDER) {
            history->count = i;
            walk->surge_start = walk->surge_start < i ? walk->surge_start : 0;
            return true;
        }
    }
    return false;
}

/* Returns the next point to look at. */
static size_t take_point(Walk *walk, size_t at)
{
    History *history = &walk->history;
    const Point *point = walk->points + at, before = point_of(history->samples + history->count - 1);
    const Usual *usual = walk->usual + at;
    Verdict verdict = steps_judge(&before, point, usual);
    if (verdict != STEP_PLAIN && before.day == point[-1].day &&
        steps_is_in_a_run(walk->points, walk->count, at, usual))
        verdict = STEP_PLAIN;

    double jump = steps_excess(&before, point, usual);
    size_t end = verdict == STEP_PLAIN ? 0 : undone_at(walk, &before, at, jump);
    if (end) {
        walk->spikes += jump > 0 && verdict == STEP_SURE;
        return end;
    }
    if (verdict != STEP_PLAIN && jump < 0 && take_back_rise(walk, at, jump))
        verdict = STEP_PLAIN;

    if (verdict != STEP_PLAIN && jump > 0 && !walk->surge_start) {
        if (walk->points[walk->count - 1].day - point->day < SURGE_DAYS && history->count >= LEAST_KEPT)
            walk->surge_start = history->count;
        else
            walk->lasting_rises += verdict == STEP_SURE && history->samples[history->count - 1].shift <= 0;
    }
    history->samples[history->count++] = (Sample){point->day, point->used, verdict == STEP_SURE ? jump : 0};
    return at + 1;
}

/* A rise in the last days is judged by what became of earlier ones. */
static void set_surge_aside(Walk *walk)
{
    History *history = &walk->history;
    if (!walk->surge_start || (walk->lasting_rises >= HABIT && walk->lasting_rises > walk->spikes))
        return;
    Point foot = point_of(history->samples + walk->surge_start - 1);
    double surge = steps_excess(&foot, walk->points + walk->count - 1, walk->usual + walk->count - 1);
    if (surge <= 0)
        return;
    history->count = walk->surge_start;
    history->surge = walk->spikes >= HABIT && walk->lasting_rises == 0 ? 0 : surge;
}

/* A fall in the last days may yet be undone, which a surge of its size allows for. */
static void doubt_last_falls(History *history, Day today)
{
    for (size_t i = history->count; i-- > 0 && today - history->samples[i].day < DIP_DAYS;)
        history->surge += MAX(-history->samples[i].shift, 0);
}

History spikes_take_out(const Point *points, size_t count)
{
    g_autofree Usual *rough = steps_usual(points, count);
    g_autofree Point *kept = g_new0(Point, count);
    Walk walk = {.points = points, .count = count, .usual = rough};
    walk.count = copy_without_humps(&walk, kept);
    g_autofree Usual *usual = steps_usual(kept, walk.count);
    walk.points = kept;
    walk.usual = usual;

    walk.history.samples = g_new(Sample, walk.count);
    walk.history.samples[walk.history.count++] = (Sample){points->day, points->used, 0};
    for (size_t at = 1; at < walk.count;)
        at = take_point(&walk, at);
    set_surge_aside(&walk);
    doubt_last_falls(&walk.history, points[count - 1].day);
    return walk.history;
}
