#include "core/wait/estimate.h"

#include <math.h>

/* Bins are even in log(1 + wait / 10 s), which makes the first a second wide. */
#define BIN_UNIT_S 10.0
#define BIN_WIDTH 0.1

/* The chance that an estimate is of no use at all, as when the cluster stops. It takes over once a job has
 * outwaited the estimate. */
#define SURPRISE 0.05

const char *wait_basis_name(WaitBasis basis)
{
    static const char *const NAMES[] = {"none", "recent", "model"};
    return NAMES[basis];
}

static double position_of(double seconds)
{
    return log1p(fmax(seconds, 0) / BIN_UNIT_S) / BIN_WIDTH;
}

static double seconds_at(double position)
{
    return BIN_UNIT_S * expm1(position * BIN_WIDTH);
}

int wait_bin(double seconds)
{
    /* The middle of its second, as a wait is recorded in whole ones. */
    return (int)fmin(position_of(seconds + 0.5), WAIT_BINS - 1);
}

WaitEstimate wait_estimate_from(const double *weights, WaitBasis basis)
{
    WaitEstimate estimate = {0};
    double sum = 0;
    for (int bin = 0; bin < WAIT_BINS; bin++)
        estimate.within[bin] = sum += weights[bin];
    for (int bin = 0; bin < WAIT_BINS; bin++)
        estimate.within[bin] = sum > 0 ? estimate.within[bin] / sum : 1;
    estimate.basis = sum > 0 ? basis : WAIT_BASIS_NONE;
    return estimate;
}

static double before(const WaitEstimate *estimate, int bin)
{
    return bin ? estimate->within[bin - 1] : 0;
}

gint64 wait_quantile(const WaitEstimate *estimate, double chance)
{
    chance = fmin(fmax(chance, G_MINDOUBLE), 1);
    int bin = 0;
    while (bin < WAIT_BINS - 1 && estimate->within[bin] < chance)
        bin++;
    double below = before(estimate, bin);
    return bin ? (gint64)seconds_at(bin + (chance - below) / (estimate->within[bin] - below)) : 0;
}

WaitPrediction wait_prediction(const WaitEstimate *estimate)
{
    return (WaitPrediction){wait_quantile(estimate, 0.5), wait_quantile(estimate, WAIT_BOUND_CHANCE),
                            estimate->basis};
}

/* That it starts in less than `seconds`. */
static double wait_chance(const WaitEstimate *estimate, double seconds)
{
    double position = position_of(seconds);
    if (position >= WAIT_BINS)
        return 1;
    int bin = (int)position;
    return before(estimate, bin) + (position - bin) * (estimate->within[bin] - before(estimate, bin));
}

WaitEstimate wait_remaining(const WaitEstimate *estimate, gint64 waited_s)
{
    if (waited_s <= 0 || estimate->basis == WAIT_BASIS_NONE)
        return *estimate;
    double waited = (double)waited_s, weights[WAIT_BINS], last = wait_chance(estimate, waited);
    for (int bin = 0; bin < WAIT_BINS; bin++) {
        double more = seconds_at(bin + 1);
        /* Knowing nothing else, a job is as likely as not to wait as long again. */
        double reached = wait_chance(estimate, waited + more) + SURPRISE * more / (more + waited);
        weights[bin] = fmax(reached - last, 0);
        last = reached;
    }
    return wait_estimate_from(weights, estimate->basis);
}

WaitEstimate wait_as_long_again(gint64 waited_s)
{
    WaitEstimate outwaited = wait_estimate_from((double[WAIT_BINS]){1}, WAIT_BASIS_RECENT);
    return wait_remaining(&outwaited, waited_s);
}

WaitEstimate wait_count_down(const WaitEstimate *estimate, gint64 seconds)
{
    WaitEstimate later = *estimate;
    for (int bin = 0; seconds > 0 && bin < WAIT_BINS; bin++)
        later.within[bin] = wait_chance(estimate, (double)seconds + seconds_at(bin + 1));
    return later;
}

WaitEstimate wait_blend(const WaitEstimate *estimate, const WaitEstimate *other, double share)
{
    if (estimate->basis == WAIT_BASIS_NONE)
        return *other;
    WaitEstimate blend = *estimate;
    for (int bin = 0; other->basis != WAIT_BASIS_NONE && bin < WAIT_BINS; bin++)
        blend.within[bin] += share * (other->within[bin] - blend.within[bin]);
    return blend;
}
