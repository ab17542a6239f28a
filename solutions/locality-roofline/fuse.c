/* Three loops fused into one. */
#include "fuse.h"

void combine(double *e, const double *a, const double *b, const double *c, const double *d,
             size_t count)
{
    /* The sum and the product are needed only at once, so they need never leave the registers. */
    for (size_t i = 0; i < count; i++)
        e[i] = d[i] + (a[i] + b[i]) * c[i];
}
