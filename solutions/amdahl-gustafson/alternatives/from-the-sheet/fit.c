/* Fits each law as a line through the origin: the slope is sum(x y) / sum(x x). */
#include "fit.h"

#include <math.h>

double fit_amdahl(const struct sample *samples, int count)
{
    double xy = 0, xx = 0;
    for (int i = 0; i < count; i++) {
        double x = 1 - 1.0 / samples[i].threads;
        double y = 1 / samples[i].speedup - 1.0 / samples[i].threads;
        xy += x * y;
        xx += x * x;
    }
    return xx == 0 ? NAN : xy / xx;
}

double fit_gustafson(const struct sample *samples, int count)
{
    double xy = 0, xx = 0;
    for (int i = 0; i < count; i++) {
        double x = 1 - samples[i].threads;
        double y = samples[i].speedup - samples[i].threads;
        xy += x * y;
        xx += x * x;
    }
    return xx == 0 ? NAN : xy / xx;
}
