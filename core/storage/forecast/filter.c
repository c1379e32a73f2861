#include "core/storage/forecast/filter.h"

#include <math.h>

/* A variance this many times what the data will leave is as good as none, and a double keeps 8 digits. */
static const double UNKNOWN = 1e8;
/* Misses under this share of the peak are rounding, and must not decide between exact fits. */
static const double EXACT = 1e-6;
/* A product is brought back to its mantissa well before it could overflow. */
static const double RESCALE = 1e100;

Filter filter_start(const Bin *first, Scale scale, Noise noise)
{
    return (Filter){
        .scale = scale,
        .noise = noise,
        .bin = first,
        .level = first->value[scale],
        .level_variance = first->noise[scale] / first->samples,
        .vagueness = 1,
    };
}

/* Two bins fix a pace exactly, so the second is not forecast. */
static void learn_first_pace(Filter *filter, const Bin *bin, double days, double scatter)
{
    double walk = filter->noise.walk * bin->noise[filter->scale] * days;
    filter->pace = (bin->value[filter->scale] - filter->level) / days;
    filter->pace_variance = (filter->level_variance + walk + scatter) / (days * days);
    filter->covariance = scatter / days;
    filter->level = bin->value[filter->scale];
    filter->level_variance = scatter;
    filter->has_pace = true;
}

static double variance_ahead(const Filter *filter, double days, double noise)
{
    return filter->level_variance + days * (2 * filter->covariance + days * filter->pace_variance) +
           noise * days * (filter->noise.walk + filter->noise.drift * days * days / 3);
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

static void forecast_and_learn(Filter *filter, const Bin *bin, double days, double scatter)
{
    double noise = bin->noise[filter->scale], drift = noise * filter->noise.drift * days;
    double level_variance = variance_ahead(filter, days, noise);
    double covariance = filter->covariance + days * (filter->pace_variance + drift / 2);
    double variance = level_variance + scatter, weight = 1 / variance;
    double miss = bin->value[filter->scale] - filter_level(filter, days);

    filter->level += days * filter->pace + level_variance * weight * miss;
    filter->pace += covariance * weight * miss;
    filter->level_variance = level_variance * scatter * weight;
    filter->covariance = covariance * scatter * weight;
    filter->pace_variance += drift - covariance * covariance * weight;

    filter->forecasts++;
    filter->misses += miss * miss * weight;
    /* In amounts on either scale, so that the two can be compared. */
    double slope = filter->scale == SCALE_LOG ? bin->value[SCALE_LINEAR] : 1;
    add_vagueness(filter, variance * slope * slope);
}

void filter_run(Filter *filter, const Bin *last)
{
    for (const Bin *bin = filter->bin + 1; bin <= last; bin++) {
        double days = bin->time - bin[-1].time, scatter = bin->noise[filter->scale] / bin->samples;
        if (bin->shifted) {
            filter->level = bin->value[filter->scale];
            filter->level_variance = scatter;
            filter->covariance = 0;
        } else if (filter->has_pace) {
            forecast_and_learn(filter, bin, days, scatter);
        } else {
            learn_first_pace(filter, bin, days, scatter);
        }
        filter->bin = bin;
    }
}

void filter_forget_pace(Filter *filter, const Bin *last)
{
    double days = last->time - filter->bin->time, noise = last->noise[filter->scale];
    /* A line through n samples has a slope with 12 / n times their variance, over its length squared. */
    double learnt =
        12 / (last->earlier - filter->bin->earlier + 1) / (days * days) + filter->noise.walk / days;
    filter->pace_variance += UNKNOWN * (noise * learnt + filter->pace_variance);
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

double filter_level(const Filter *filter, double days)
{
    return filter->level + days * filter->pace;
}

double filter_variance(const Filter *filter, double days)
{
    double size = filter->misses / MAX(filter->forecasts, 1);
    return MAX(0, size * variance_ahead(filter, days, filter->bin->noise[filter->scale]));
}
