#include "core/storage/forecast/trend.h"

#include <math.h>
#include <string.h>

#include "core/storage/forecast/filter.h"
#include "core/storage/forecast/quantile.h"

enum {
    RIVALS = 16,            /* more are near copies of these, and only slow the search for a date */
    LEAST_WINDOW_DAYS = 7,  /* a pace needs a whole working week */
    LEAST_WINDOW_STEPS = 2, /* one step cannot be told from a jump */
    PROVEN_DAYS = 45,       /* a new pace that is younger may be one campaign of jobs */
    PROVEN_STEPS = 4,       /* and one that rests on fewer may be a spike after a gap */
    COARSE = 4,             /* windows are first tried this many bins apart, which saves most of the time */
    FEW_BINS = 24,          /* among this many, every window is quickly tried */
    TRIALS = 12,            /* earlier days enough for a median error */
};

/*
 * The kinds of noise that are tried. A swell's variance is against that of the scatter; what a walk or a
 * drifting pace adds over the whole history is against that of the scatter's mean. They run from none to all
 * that there is, in steps too small to move a date. A charge is the log-likelihood by which a kind must beat
 * the plainer ones.
 */
static const struct {
    double swell, walk, drift, charge;
} NOISES[] = {
    {0, 0, 0, 0},                                                                       /* scatter alone */
    {0.5, 0, 0, 1}, {10, 0, 0, 1},                                                      /* swells */
    {0, 20, 0, 0},  {0, 150, 0, 0},   {0, 1200, 0, 0},  {0, 1e4, 0, 0}, {0, 1e6, 0, 0}, /* walks */
    {0, 0, 1e4, 2}, {0, 1e3, 3e5, 2}, {0, 1e6, 3e8, 2},                                 /* drifts */
};

/* Compound growth runs away when it is wrong, so it must be clearly the better. */
static const double COMPOUND_CHARGE = 1;
/* Among dozens of days to start a window on, the best one gains about 3 by chance alone. */
static const double WINDOW_CHARGE = 4;
/* Standard deviations to an end of the range: 94% in theory, to hold 80% of what is wilder than theory. */
static const double REACH = 1.9;
/* However steady the past, the range allows for a pace that is off by this share. */
static const double STEADY_DOUBT = 0.07;
/* A pace that has changed once may change again. */
static const double CHANGED_DOUBT = 0.18;
/* Compound growth stops counting at e to this power times the peak, far above any capacity yet finite. */
static const double MOST_LOG = 60;
/* A pace under this share of the peak a day is what rounding leaves of none. */
static const double STILL = 1e-14;

typedef struct {
    Filter filter;
    const Bin *window; /* its first bin */
    double score;
    double reach; /* in standard deviations */
} Candidate;

struct Trend {
    Bins bins;
    Day first_day, last_day;
    Candidate chosen;         /* the best with a steady pace. Those that drift only widen the range */
    Candidate rivals[RIVALS]; /* the best first */
    size_t count;
    double former_pace; /* before the chosen window, on its scale */
};

static const Bin *last_bin(const Trend *trend)
{
    return trend->bins.bins + trend->bins.count - 1;
}

/* Returns its score. */
static double consider(Trend *trend, const Filter *filter, const Bin *window, double charge)
{
    double score = filter_score(filter) - charge;
    if (filter->noise.drift == 0 && (!trend->chosen.window || score > trend->chosen.score))
        trend->chosen = (Candidate){.filter = *filter, .window = window, .score = score};
    size_t place = trend->count;
    while (place > 0 && score > trend->rivals[place - 1].score)
        place--;
    if (place == RIVALS)
        return score;
    trend->count = MIN(trend->count + 1, RIVALS);
    memmove(trend->rivals + place + 1, trend->rivals + place, (trend->count - 1 - place) * sizeof(Candidate));
    trend->rivals[place] = (Candidate){.filter = *filter, .window = window, .score = score};
    return score;
}

/* The last bin that a window may start at, or the first bin if there is none. */
static const Bin *latest_window(const Trend *trend)
{
    const Bin *bin = last_bin(trend);
    for (int steps = 0;
         bin > trend->bins.bins && (steps < LEAST_WINDOW_STEPS || -bin->time < LEAST_WINDOW_DAYS); bin--)
        steps += !bin->shifted;
    return bin;
}

/* The score of learning the pace anew from the bin that a filter has come to. */
static double try_window(Trend *trend, Filter filter, double charge)
{
    const Bin *window = filter.bin, *last = last_bin(trend);
    if (filter.forecasts == 0)
        return -INFINITY;
    filter_forget_pace(&filter, last);
    filter_run(&filter, last);
    /* The shorter the window, the more harm if it is only noise. */
    return consider(trend, &filter, window,
                    charge + WINDOW_CHARGE + log(trend->bins.bins->time / window->time));
}

static void try_windows(Trend *trend, Scale scale, Noise noise, double charge)
{
    const Bin *first = trend->bins.bins;
    ptrdiff_t stride = trend->bins.count > FEW_BINS ? COARSE : 1;
    /* A drifting pace forgets by itself. */
    ptrdiff_t latest = noise.drift == 0 ? latest_window(trend) - first : 0, best = 0;
    double best_score = -INFINITY;
    Filter whole = filter_start(first, scale, noise), again = whole;
    for (ptrdiff_t start = latest % stride; start <= latest; start += stride) {
        filter_run(&whole, first + start);
        double score = try_window(trend, whole, charge);
        if (score > best_score) {
            best_score = score;
            best = start;
        }
    }
    filter_run(&whole, last_bin(trend));
    /* Where no coarse window has earned any of its charge, none between them will earn it all. */
    if (best_score + WINDOW_CHARGE < consider(trend, &whole, first, charge))
        return;
    for (ptrdiff_t start = MAX(best - stride, 0) + 1; start < best + stride && start <= latest; start++) {
        filter_run(&again, first + start);
        if (start != best)
            try_window(trend, again, charge);
    }
}

/* A likelihood interval: a rival reaches the less far, the more it trails the best. */
static void share_out_reach(Trend *trend)
{
    for (size_t i = 0; i < trend->count; i++) {
        Candidate *rival = trend->rivals + i;
        double room = REACH * REACH - 2 * (trend->rivals->score - rival->score);
        if (room <= 0) {
            trend->count = i;
            break;
        }
        /* As Student's t does, since few forecasts tell the size of the noise poorly. */
        double freedom = MAX(1, rival->filter.forecasts - (rival->window != trend->bins.bins));
        rival->reach = sqrt(freedom * expm1(room / freedom));
    }
}

static Trend *fit_on_clock(const History *history, Model model, bool by_months)
{
    Trend *trend = g_new0(Trend, 1);
    trend->bins = bins_of(history, by_months);
    trend->first_day = history->samples->day;
    trend->last_day = history->samples[history->count - 1].day;
    double days = trend->last_day - trend->first_day, per_day = 1 / (days * (double)history->count);
    for (size_t i = 0; i < G_N_ELEMENTS(NOISES); i++) {
        Noise noise = {NOISES[i].swell, NOISES[i].walk * per_day, NOISES[i].drift * per_day / (days * days)};
        if (model != MODEL_COMPOUND || !trend->bins.is_positive)
            try_windows(trend, SCALE_LINEAR, noise, NOISES[i].charge);
        if (model != MODEL_LINEAR && trend->bins.is_positive && (model == MODEL_COMPOUND || noise.drift == 0))
            try_windows(trend, SCALE_LOG, noise, NOISES[i].charge + COMPOUND_CHARGE);
    }
    share_out_reach(trend);

    const Candidate *best = &trend->chosen;
    Filter former = filter_start(trend->bins.bins, best->filter.scale, best->filter.noise);
    filter_run(&former, best->window);
    trend->former_pace = former.mean[PACE];
    return trend;
}

Trend *trend_fit(const History *history, Model model)
{
    g_autoptr(Trend) by_days = fit_on_clock(history, model, false);
    /* Figures from a report may grow by the calendar month, February as much as March. */
    g_autoptr(Trend) by_months = bins_can_go_by_months(history) ? fit_on_clock(history, model, true) : NULL;
    if (by_months && by_months->chosen.score >= by_days->chosen.score)
        return g_steal_pointer(&by_months);
    return g_steal_pointer(&by_days);
}

void trend_free(Trend *trend)
{
    if (trend)
        bins_clear(&trend->bins);
    g_free(trend);
}

static double share_of_peak(Scale scale, double level)
{
    return scale == SCALE_LOG ? exp(MIN(level, MOST_LOG)) : MAX(level, 0);
}

double trend_at(const Trend *trend, Path path, double day)
{
    double days = day - trend->last_day;
    const Filter *best = &trend->chosen.filter;
    double furthest = share_of_peak(best->scale, filter_level(best, days));
    if (path == PATH_EXPECTED)
        return furthest * trend->bins.unit;
    double (*further)(double, double) = path == PATH_HIGH ? fmax : fmin;
    const Bin *window = trend->chosen.window;
    bool has_changed = window != trend->bins.bins;
    if (has_changed && (-window->time < PROVEN_DAYS || last_bin(trend) - window < PROVEN_STEPS))
        furthest =
            further(furthest, share_of_peak(best->scale, best->mean[LEVEL] + days * trend->former_pace));
    for (size_t i = 0; i < trend->count; i++) {
        const Filter *filter = &trend->rivals[i].filter;
        double doubt = (has_changed ? CHANGED_DOUBT : STEADY_DOUBT) * filter->mean[PACE] * days;
        double reach = trend->rivals[i].reach;
        double margin = sqrt(reach * reach * filter_variance(filter, days) + doubt * doubt);
        double edge =
            share_of_peak(filter->scale, filter_level(filter, days) + (path == PATH_HIGH ? margin : -margin));
        furthest = further(furthest, edge);
    }
    return furthest * trend->bins.unit;
}

double trend_pace(const Trend *trend, double day)
{
    const Filter *best = &trend->chosen.filter;
    if (fabs(best->mean[PACE]) < STILL)
        return 0;
    return best->mean[PACE] *
           (best->scale == SCALE_LOG ? trend_at(trend, PATH_EXPECTED, day) : trend->bins.unit);
}

Model trend_model(const Trend *trend)
{
    return trend->chosen.filter.scale == SCALE_LOG ? MODEL_COMPOUND : MODEL_LINEAR;
}

Day trend_window_start(const Trend *trend)
{
    const Bin *window = trend->chosen.window;
    return window == trend->bins.bins ? trend->first_day : trend->last_day + (Day)lround(window->time);
}

PastError trend_past_error(const Trend *trend)
{
    const Candidate *best = &trend->chosen;
    const Bin *first = trend->bins.bins, *last = last_bin(trend), *origin = last, *later = NULL;
    /* A quarter of the history leaves most of it to learn from, and a third of those days to try on. */
    double ahead = -first->time / 4, window = -best->window->time;
    double errors[TRIALS], distances[TRIALS];
    size_t count = 0;
    for (const Bin *target = last; target > first && count < TRIALS; target--) {
        while (origin > first && target->time - origin->time < ahead)
            origin--;
        if (origin == later || target->value[SCALE_LINEAR] <= 0)
            continue;
        later = origin;
        const Bin *start = origin;
        while (start > first && origin->time - start->time < window)
            start--;
        Filter filter = filter_start(start, best->filter.scale, best->filter.noise);
        filter_run(&filter, origin);
        if (!filter.has_pace)
            continue;
        distances[count] = target->time - origin->time;
        double guess = share_of_peak(filter.scale, filter_level(&filter, distances[count]));
        errors[count++] = fabs(guess / target->value[SCALE_LINEAR] - 1);
    }
    if (count == 0)
        return (PastError){0};
    return (PastError){quantile_of(errors, count, 0.5), quantile_of(distances, count, 0.5)};
}
