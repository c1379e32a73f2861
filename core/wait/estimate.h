/* How long a job will wait, as a whole distribution. */
#pragma once

#include "core/base/error.h"

/* The first bin is no wait at all, and each later one is about a tenth wider. The last ends at a year. */
enum { WAIT_BINS = 150 };

typedef enum {
    WAIT_BASIS_NONE,   /* nothing to go by; every quantile is 0 */
    WAIT_BASIS_RECENT, /* the recent waits of such jobs, and the room on the nodes */
    WAIT_BASIS_MODEL,  /* the model, on the live queue */
} WaitBasis;

typedef struct {
    WaitBasis basis;
    double within[WAIT_BINS]; /* the chance of a start by the end of each bin */
} WaitEstimate;

#define WAIT_BOUND_CHANCE 0.9

/* The two figures of an estimate that are shown and scored. */
typedef struct {
    gint64 median_s, p90_s;
    WaitBasis basis;
} WaitPrediction;

WaitPrediction wait_prediction(const WaitEstimate *estimate);

/* "none", "recent" or "model". */
const char *wait_basis_name(WaitBasis basis);

/* The whole seconds within which the job starts with that chance, from 0 to 1. */
gint64 wait_quantile(const WaitEstimate *estimate, double chance);

/* What is left for a job that has waited so long. */
WaitEstimate wait_remaining(const WaitEstimate *estimate, gint64 waited_s);

/* What is left if nothing else is known: the median is as long again, and the bound nine times that. */
WaitEstimate wait_as_long_again(gint64 waited_s);

/* The same estimate, read so much later with no news of the job. */
WaitEstimate wait_count_down(const WaitEstimate *estimate, gint64 seconds);

/* A mixture in which `other` has that share, with the basis of `estimate`. One that has no basis has no
 * share. */
WaitEstimate wait_blend(const WaitEstimate *estimate, const WaitEstimate *other, double share);

int wait_bin(double seconds);

/* From a weight for each bin. If they are all 0, the basis is WAIT_BASIS_NONE. */
WaitEstimate wait_estimate_from(const double *weights, WaitBasis basis);
