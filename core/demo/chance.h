/* The random draws that the demo needs beyond GRand's own. */
#pragma once

#include <glib.h>

/* TRUE with the given probability. */
gboolean demo_chance(GRand *rand, double probability);

/* A roughly log-normal value: two draws in three lie within `doublings` doublings of `median`. */
double demo_around(GRand *rand, double median, double doublings);

/* A whole number of events whose mean is `mean`. */
int demo_count(GRand *rand, double mean);

/* An index into `weights`, drawn in proportion to them. */
int demo_weighted(GRand *rand, const int *weights, int count);
