/* Task 2. Right, but slow: this is how a library of array operations would do it. */
#include "fuse.h"

#include <err.h>
#include <stdlib.h>

void combine(double *e, const double *a, const double *b, const double *c, const double *d,
             size_t count)
{
    /* TODO(task 2): get the same result in one pass over memory. */
    if (count == 0)
        return;
    double *sum = malloc(count * sizeof *sum);
    double *product = malloc(count * sizeof *product);
    if (!sum || !product)
        err(1, "cannot allocate the temporary arrays");

    for (size_t i = 0; i < count; i++)
        sum[i] = a[i] + b[i];
    for (size_t i = 0; i < count; i++)
        product[i] = sum[i] * c[i];
    for (size_t i = 0; i < count; i++)
        e[i] = d[i] + product[i];

    free(sum);
    free(product);
}
