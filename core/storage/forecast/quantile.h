/* Order statistics, which a few wild values do not move. */
#pragma once

#include <stddef.h>

/* The value at a share of the way up `count` values, at least one; the lower of two. Reorders them. */
double quantile_of(double *values, size_t count, double share);
