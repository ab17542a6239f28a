/* Least-squares fits of the two laws. */
#include "fit.h"

#include <math.h>

double fit_amdahl(const struct sample *samples, int count)
{
    /* TODO(task 5): write the difference in fit.h as y - f x, and find the best f. */
    (void)samples, (void)count;
    return 0;
}

double fit_gustafson(const struct sample *samples, int count)
{
    /* TODO(task 5): the same, with another x and y. */
    (void)samples, (void)count;
    return 0;
}
