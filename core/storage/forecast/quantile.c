#include "core/storage/forecast/quantile.h"

/* Hoare's selection: sorting with qsort would take most of a forecast's time. */
double quantile_of(double *values, size_t count, double share)
{
    ptrdiff_t first = 0, last = (ptrdiff_t)count - 1, wanted = (ptrdiff_t)(share * (double)last);
    while (first < last) {
        double pivot = values[wanted];
        ptrdiff_t up = first, down = last;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (values[down] > pivot)
                down--;
            if (up <= down) {
                double held = values[up];
                values[up++] = values[down];
                values[down--] = held;
            }
        }
        if (down < wanted)
            first = up;
        if (up > wanted)
            last = down;
    }
    return values[wanted];
}
