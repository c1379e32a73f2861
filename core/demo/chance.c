#include "core/demo/chance.h"

gboolean demo_chance(GRand *rand, double probability)
{
    return g_rand_double(rand) < probability;
}

/* Linear between whole powers: close enough for invented data, and the same under every C library. */
static double power_of_two(double exponent)
{
    double size = ABS(exponent);
    int whole = (int)size;
    double power = (double)(1U << whole) * (1 + size - whole);
    return exponent < 0 ? 1 / power : power;
}

double demo_around(GRand *rand, double median, double doublings)
{
    /* Three such terms have a variance of 1, and no tail beyond 3 that could stall a queue for months. */
    double bell = 0;
    for (int i = 0; i < 3; i++)
        bell += g_rand_double_range(rand, -1, 1);
    return median * power_of_two(bell * doublings);
}

int demo_count(GRand *rand, double mean)
{
    double events = 2 * mean * g_rand_double(rand);
    return (int)(events + g_rand_double(rand));
}

int demo_weighted(GRand *rand, const int *weights, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];

    int left = g_rand_int_range(rand, 0, total);
    int index = 0;
    while (index < count - 1 && left >= weights[index])
        left -= weights[index++];
    return index;
}
