/* Keeps the three loops, but runs them on pieces so short that the temporary stays in the cache. */
#include "fuse.h"

enum {
    PIECE = 256
};

void combine(double *e, const double *a, const double *b, const double *c, const double *d,
             size_t count)
{
    double piece[PIECE];
    for (size_t start = 0; start < count; start += PIECE) {
        const size_t length = count - start < PIECE ? count - start : PIECE;
        for (size_t i = 0; i < length; i++)
            piece[i] = a[start + i] + b[start + i];
        for (size_t i = 0; i < length; i++)
            piece[i] *= c[start + i];
        for (size_t i = 0; i < length; i++)
            e[start + i] = d[start + i] + piece[i];
    }
}
