/* A Kalman filter for a level and a pace: it forecasts each bin from those before, and keeps the score. */
#pragma once

#include "core/storage/forecast/bins.h"

/* Variances, against that of one sample's own scatter. Their common size is learnt from the misses. */
typedef struct {
    double swell; /* of data that comes and goes within weeks */
    double walk;  /* a day, of changes to the level that stay */
    double drift; /* a day, of changes to the pace */
} Noise;

/* What an amount is made of. Only the level and the pace last. */
enum { LEVEL, PACE, SWELL, PARTS };

typedef struct {
    Scale scale;
    Noise noise;
    const Bin *bin; /* the last that it has seen */
    double mean[PARTS];
    double covariance[PARTS][PARTS]; /* its upper half */
    bool has_pace;
    double forecasts; /* how many it has made */
    double misses;    /* the sum of their squared errors, each over its variance */
    double vagueness; /* the product of those variances, as a mantissa */
    int vagueness_exponent;
} Filter;

Filter filter_start(const Bin *first, Scale scale, Noise noise);

/* Takes in the bins after the last that it has seen, up to and including `last`. */
void filter_run(Filter *filter, const Bin *last);

/* Forgets the pace, to learn it anew from the bins up to `last`. */
void filter_forget_pace(Filter *filter, const Bin *last);

/* The log-likelihood of its forecasts. Comparable between filters that have seen the same amounts. */
double filter_score(const Filter *filter);

/* On its scale, some days after the last bin: the amount, and that amount's variance. */
double filter_level(const Filter *filter, double days);
double filter_variance(const Filter *filter, double days);
