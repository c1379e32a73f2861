#include "core/wait/calibration.h"

#include "core/wait/ask.h"

#include <math.h>

/* A shift keeps the bound between the trees' 0.6 and 0.98 quantiles. */
#define LARGEST_SHIFT 1.8

/* A hundred misses too many move a shift by 1. */
#define RATE 0.01

int calibration_apply(const Calibration *calibration, WaitEstimate *estimate)
{
    gint64 bound = wait_quantile(estimate, WAIT_BOUND_CHANCE);
    int band = (bound >= 10 * (gint64)MINUTE_S) + (bound > HOUR_S);
    double odds = WAIT_BOUND_CHANCE / (1 - WAIT_BOUND_CHANCE) * exp(calibration->shifts[band]);
    double level = odds / (1 + odds);
    for (int bin = 0; bin < WAIT_BINS; bin++) {
        double *chance = &estimate->within[bin];
        if (*chance > level)
            *chance = 1 - (1 - *chance) * (1 - WAIT_BOUND_CHANCE) / (1 - level);
        else if (*chance > 0.5)
            *chance = 0.5 + (*chance - 0.5) * (WAIT_BOUND_CHANCE - 0.5) / (level - 0.5);
    }
    return band;
}

void calibration_learn(Calibration *calibration, int band, bool missed)
{
    double shift = calibration->shifts[band] + RATE * (missed - (1 - WAIT_BOUND_CHANCE));
    calibration->shifts[band] = CLAMP(shift, -LARGEST_SHIFT, LARGEST_SHIFT);
}

void calibration_wire(Calibration *calibration, Wire *wire)
{
    for (int band = 0; band < CALIBRATION_BANDS; band++) {
        double size = fabs(calibration->shifts[band]);
        bool negative = wire_small(wire, calibration->shifts[band] < 0, true);
        wire_real(wire, &size);
        wire->damaged |= size > LARGEST_SHIFT;
        if (wire->reads)
            calibration->shifts[band] = negative ? -size : size;
    }
}
