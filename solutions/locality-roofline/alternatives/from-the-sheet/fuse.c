/* The three loops as one, with no temporary arrays. */
#include "fuse.h"

void combine(double *e, const double *a, const double *b, const double *c, const double *d,
             size_t count)
{
    for (size_t i = 0; i < count; i++)
        e[i] = d[i] + (a[i] + b[i]) * c[i];
}
