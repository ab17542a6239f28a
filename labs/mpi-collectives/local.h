/* Two ready-made helpers. Neither communicates. */
#ifndef LOCAL_H
#define LOCAL_H

#include <err.h>
#include <stdlib.h>

/* Room for count items of size bytes, not cleared. Release it with free. count may be 0.
 * It ends the program if memory runs out, since the other ranks could not go on either. */
static inline void *allocate(int count, size_t size)
{
    void *memory = malloc(count > 0 ? (size_t)count * size : 1);
    if (!memory)
        err(1, "cannot allocate %d items of %zu bytes", count, size);
    return memory;
}

/* Sets y, of height values, to a times x, of width values. a is stored row after row. */
static inline void multiply_block(const double *a, int height, int width, const double *x,
                                  double *y)
{
    for (int i = 0; i < height; i++) {
        y[i] = 0;
        for (int j = 0; j < width; j++)
            y[i] += a[i * width + j] * x[j];
    }
}

#endif
