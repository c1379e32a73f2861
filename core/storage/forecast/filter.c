#include "core/storage/forecast/filter.h"

#include <math.h>

/* A variance this many times what the data will leave is as good as none, and a double keeps 8 digits. */
static const double UNKNOWN = 1e8;
/* Misses under this share of the peak are rounding, and must not decide between exact fits. */
static const double EXACT = 1e-6;
/* A product is brought back to its mantissa well before it could overflow. */
static const double RESCALE = 1e100;

/* Takes the level from a bin alone. The pace is as sure as it was, but no longer tied to the level. */
static void start_level(Filter *filter, const Bin *bin)
{
    double noise = bin->noise[filter->scale], swell = noise * filter->noise.swell;
    double(*c)[PARTS] = filter->covariance;
    filter->mean[LEVEL] = bin->value[filter->scale];
    filter->mean[SWELL] = 0;
    c[LEVEL][LEVEL] = noise / bin->samples + swell;
    c[SWELL][SWELL] = swell;
    c[LEVEL][SWELL] = -swell;
    c[LEVEL][PACE] = c[PACE][SWELL] = 0;
}

Filter filter_start(const Bin *first, Scale scale, Noise noise)
{
    Filter filter = {.scale = scale, .noise = noise, .bin = first, .vagueness = 1};
    start_level(&filter, first);
    return filter;
}

/* A logarithm for each forecast would double the time of a fit. */
static void add_vagueness(Filter *filter, double variance)
{
    filter->vagueness *= variance;
    if (filter->vagueness > RESCALE || filter->vagueness < 1 / RESCALE) {
        int exponent;
        filter->vagueness = frexp(filter->vagueness, &exponent);
        filter->vagueness_exponent += exponent;
    }
}

static void advance(Filter *filter, const Bin *bin, double days)
{
    double noise = bin->noise[filter->scale], drift = noise * filter->noise.drift * days,
           fading = bin->fading;
    double(*c)[PARTS] = filter->covariance;
    filter->mean[LEVEL] += days * filter->mean[PACE];
    filter->mean[SWELL] *= fading;
    c[LEVEL][LEVEL] +=
        days * (2 * c[LEVEL][PACE] + days * (c[PACE][PACE] + drift / 3) + noise * filter->noise.walk);
    c[LEVEL][PACE] += days * (c[PACE][PACE] + drift / 2);
    c[LEVEL][SWELL] = fading * (c[LEVEL][SWELL] + days * c[PACE][SWELL]);
    c[PACE][PACE] += drift;
    c[PACE][SWELL] *= fading;
    c[SWELL][SWELL] += (1 - fading * fading) * (noise * filter->noise.swell - c[SWELL][SWELL]);
}

static void learn(Filter *filter, const Bin *bin)
{
    double(*c)[PARTS] = filter->covariance;
    /* How each part varies with the amount, which is the level and the swell together. */
    double level = c[LEVEL][LEVEL] + c[LEVEL][SWELL], pace = c[LEVEL][PACE] + c[PACE][SWELL],
           swell = c[LEVEL][SWELL] + c[SWELL][SWELL];
    double variance = level + swell + bin->noise[filter->scale] / bin->samples, weight = 1 / variance;
    double miss = bin->value[filter->scale] - filter->mean[LEVEL] - filter->mean[SWELL];
    filter->mean[LEVEL] += level * miss * weight;
    filter->mean[PACE] += pace * miss * weight;
    filter->mean[SWELL] += swell * miss * weight;
    c[LEVEL][LEVEL] -= level * level * weight;
    c[LEVEL][PACE] -= level * pace * weight;
    c[LEVEL][SWELL] -= level * swell * weight;
    c[PACE][PACE] -= pace * pace * weight;
    c[PACE][SWELL] -= pace * swell * weight;
    c[SWELL][SWELL] -= swell * swell * weight;
    /* With no pace yet, that was no forecast. */
    if (!filter->has_pace) {
        filter->has_pace = true;
        return;
    }
    filter->forecasts++;
    filter->misses += miss * miss * weight;
    /* In amounts on either scale, so that the two can be compared. */
    double slope = filter->scale == SCALE_LOG ? bin->value[SCALE_LINEAR] : 1;
    add_vagueness(filter, variance * slope * slope);
}

/* About what samples over some days would leave of a pace's variance. A line's is 12 / n over days squared.
 */
static double pace_variance(const Filter *filter, const Bin *bin, double samples, double days)
{
    const Noise *noise = &filter->noise;
    return bin->noise[filter->scale] * ((12 / samples + noise->swell) / days + noise->walk) / days;
}

void filter_run(Filter *filter, const Bin *last)
{
    for (const Bin *bin = filter->bin + 1; bin <= last; bin++) {
        double days = bin->time - bin[-1].time;
        if (bin->shifted) {
            start_level(filter, bin);
        } else {
            if (!filter->has_pace)
                filter->covariance[PACE][PACE] =
                    UNKNOWN * (pace_variance(filter, bin - 1, 1, days) + pace_variance(filter, bin, 1, days));
            advance(filter, bin, days);
            learn(filter, bin);
        }
        filter->bin = bin;
    }
}

void filter_forget_pace(Filter *filter, const Bin *last)
{
    double *variance = &filter->covariance[PACE][PACE];
    double samples = last->earlier - filter->bin->earlier + 1;
    *variance += UNKNOWN * (*variance + pace_variance(filter, last, samples, last->time - filter->bin->time));
    /* The score must not depend on how unknown is spelt. The caller charges for the freedom instead. */
    add_vagueness(filter, 1 / UNKNOWN);
}

double filter_score(const Filter *filter)
{
    if (filter->forecasts == 0)
        return 0;
    double vagueness = (log(filter->vagueness) + G_LN2 * filter->vagueness_exponent) / filter->forecasts;
    return -filter->forecasts / 2 * log(filter->misses / filter->forecasts * exp(vagueness) + EXACT * EXACT);
}

/* A swell is left out: it is gone before it matters. */
double filter_level(const Filter *filter, double days)
{
    return filter->mean[LEVEL] + days * filter->mean[PACE];
}

double filter_variance(const Filter *filter, double days)
{
    double size = filter->misses / MAX(filter->forecasts, 1);
    const double(*c)[PARTS] = filter->covariance;
    const Noise *noise = &filter->noise;
    double known = c[LEVEL][LEVEL] + days * (2 * c[LEVEL][PACE] + days * c[PACE][PACE]);
    double to_come = noise->swell + days * (noise->walk + noise->drift * days * days / 3);
    return MAX(0, size * (known + filter->bin->noise[filter->scale] * to_come));
}
