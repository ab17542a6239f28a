/* Each fit as a weighted mean of the shares that the samples suggest one by one. */
#include "fit.h"
#include "laws.h"

#include <math.h>

double fit_amdahl(const struct sample *samples, int count)
{
    double total = 0;
    double weights = 0;
    for (int i = 0; i < count; i++) {
        if (samples[i].threads == 1)
            continue;
        const double weight = pow(1 - 1.0 / samples[i].threads, 2);
        total += weight * karp_flatt(samples[i].speedup, samples[i].threads);
        weights += weight;
    }
    return weights == 0 ? NAN : total / weights;
}

double fit_gustafson(const struct sample *samples, int count)
{
    double total = 0;
    double weights = 0;
    for (int i = 0; i < count; i++) {
        const double others = samples[i].threads - 1;
        if (others == 0)
            continue;
        total += others * others * (1 - (samples[i].speedup - 1) / others);
        weights += others * others;
    }
    return weights == 0 ? NAN : total / weights;
}
