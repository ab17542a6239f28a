/* Least-squares fits of the two laws. Each can be written as y = share * x. */
#include "fit.h"

#include <math.h>

struct sums {
    double xy;
    double xx;
};

static void add_point(struct sums *sums, double x, double y)
{
    sums->xy += x * y;
    sums->xx += x * x;
}

/* The sum of (y - slope x)^2 is least where its derivative, -2 (xy - slope xx), is 0. A sample on
 * one thread has x = 0, and adds nothing to either sum. */
static double best_slope(struct sums sums)
{
    return sums.xx > 0 ? sums.xy / sums.xx : NAN;
}

/* 1/S - 1/p = f (1 - 1/p) */
double fit_amdahl(const struct sample *samples, int count)
{
    struct sums sums = {0};
    for (int i = 0; i < count; i++) {
        const double ideal_time = 1.0 / samples[i].threads;
        add_point(&sums, 1 - ideal_time, 1 / samples[i].speedup - ideal_time);
    }
    return best_slope(sums);
}

/* p - S = f' (p - 1) */
double fit_gustafson(const struct sample *samples, int count)
{
    struct sums sums = {0};
    for (int i = 0; i < count; i++)
        add_point(&sums, samples[i].threads - 1, samples[i].threads - samples[i].speedup);
    return best_slope(sums);
}
