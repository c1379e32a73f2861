/* For functions that sort. */
#pragma once

/* -1, 0 or 1, where a difference could overflow. It works out each argument twice. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}
