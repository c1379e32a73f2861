/* A history reduced to a few dozen means, which are quick to fit and free of day-to-day cycles. */
#pragma once

#include "core/storage/forecast/history.h"

/* What a model takes to grow at a steady pace: the amount, or its logarithm. */
typedef enum { SCALE_LINEAR, SCALE_LOG, SCALES } Scale;

typedef struct {
    double time;          /* in days from the last sample, so never positive */
    double value[SCALES]; /* of the amount in Bins' unit */
    double noise[SCALES]; /* the variance of its noise, against that of other bins */
    double fading;        /* the share of a swell at the bin before that is left at this one */
    double samples;
    double earlier; /* the number of samples in the bins before */
    bool shifted;   /* its level does not follow from the bin before */
} Bin;

typedef struct {
    Bin *bins;
    size_t count;
    size_t samples;
    double unit;      /* the largest amount, so that no square overflows */
    bool is_positive; /* else it has no logarithms */
} Bins;

/* With `by_months`, every calendar month is equally long. */
Bins bins_of(const History *history, bool by_months);

/* Whether the samples fall on the same day of their months, or on the last. */
bool bins_can_go_by_months(const History *history);

void bins_clear(Bins *bins);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bins, bins_clear)
