#include "core/storage/forecast/bins.h"

#include <math.h>

enum {
    WIDE_BINS = 32, /* fitting takes time as the square of their number, and more tell nothing new */
    TAPER = 3,      /* a bin is at most a third of its age wide, so that the last days are seen sharply */
    WEEK = 7,
};

/* Noise that goes with the level stops shrinking at this share of the peak, or zero would be certain. */
static const double LEAST_NOISY_LEVEL = 0.05;

/* Working data that comes and goes is mostly gone after about this long. */
static const double SWELL_DAYS = 10;

void bins_clear(Bins *bins)
{
    g_clear_pointer(&bins->bins, g_free);
}

bool bins_can_go_by_months(const History *history)
{
    bool same_day = true, month_ends = true;
    int first = day_to_date(history->samples->day).day;
    for (size_t i = 0; i < history->count && (same_day || month_ends); i++) {
        same_day = same_day && day_to_date(history->samples[i].day).day == first;
        month_ends = month_ends && day_to_date(history->samples[i].day + 1).day == 1;
    }
    return same_day || month_ends;
}

static double days_by_months(Day from, Day to)
{
    Date start = day_to_date(from), end = day_to_date(to);
    return MONTH_DAYS * (12 * (end.year - start.year) + end.month - start.month);
}

/* By which of the two makes the bends from sample to sample likelier. */
static bool noise_goes_with_level(const History *history, double unit)
{
    double plain = 0, relative = 0, log_levels = 0, count = 0;
    for (const Sample *at = history->samples + 1; at + 1 < history->samples + history->count; at++) {
        if (at->shift != 0 || at[1].shift != 0)
            continue;
        double share = (double)(at->day - at[-1].day) / (at[1].day - at[-1].day);
        double bend = fabs(at->used - at[-1].used - share * (at[1].used - at[-1].used)) / unit;
        double level = MAX(at->used / unit, LEAST_NOISY_LEVEL);
        plain += bend;
        relative += bend / level;
        log_levels += log(level);
        count++;
    }
    return count > 0 && relative * exp(log_levels / count) < plain;
}

/* Whole weeks where it can, which cancel the weekly cycle. */
static int whole_weeks(int days)
{
    return days > WEEK ? days - days % WEEK : days;
}

/* Such a sample has a bin to itself, so that a pace can be measured however close the shifts are. */
static bool ends_a_stretch(const Sample *sample, const Sample *last)
{
    return sample == last || sample[1].shift != 0;
}

Bins bins_of(const History *history, bool by_months)
{
    const Sample *samples = history->samples, *last = samples + history->count - 1;
    Bins bins = {.bins = g_new(Bin, history->count), .samples = history->count, .is_positive = true};
    for (const Sample *sample = samples; sample <= last; sample++) {
        bins.unit = MAX(bins.unit, sample->used);
        bins.is_positive = bins.is_positive && sample->used > 0;
    }
    bins.unit = bins.unit > 0 ? bins.unit : 1;
    bool with_level = noise_goes_with_level(history, bins.unit);
    int widest = (last->day - samples->day) / WIDE_BINS;

    for (const Sample *sample = samples; sample <= last;) {
        Day end = sample->day + whole_weeks(MIN(widest, (last->day - sample->day) / (TAPER + 1)));
        Bin bin = {.earlier = (double)(sample - samples), .shifted = sample->shift != 0};
        do {
            bin.time += by_months ? days_by_months(last->day, sample->day) : sample->day - last->day;
            bin.value[SCALE_LINEAR] += sample->used / bins.unit;
            bin.value[SCALE_LOG] += bins.is_positive ? log(sample->used / bins.unit) : 0;
            bin.samples++;
            sample++;
        } while (sample <= last && sample->day < end && sample->shift == 0 && !ends_a_stretch(sample, last));
        bin.time /= bin.samples;
        double level = bin.value[SCALE_LINEAR] /= bin.samples;
        bin.value[SCALE_LOG] /= bin.samples;
        double spread = with_level ? MAX(level, LEAST_NOISY_LEVEL) : 1;
        bin.noise[SCALE_LINEAR] = spread * spread;
        bin.noise[SCALE_LOG] = bins.is_positive ? spread * spread / (level * level) : 0;
        bin.fading = bins.count ? exp((bins.bins[bins.count - 1].time - bin.time) / SWELL_DAYS) : 0;
        bins.bins[bins.count++] = bin;
    }
    return bins;
}
