/* Two ready-made helpers. Neither communicates. */
#ifndef LOCAL_H
#define LOCAL_H

#include <err.h>
#include <stdlib.h>

/* Room for count items of size bytes, not cleared. Release it with free. count may be 0.
 * It ends the program if memory runs out, since the other ranks could not go on either.
 * It is a macro so that a report about the memory names your line, not one in this file. */
#define allocate(count, size) memory_or_exit(malloc(bytes_for(count, size)))

static inline size_t bytes_for(int count, size_t size)
{
    return count > 0 ? (size_t)count * size : 1;
}

static inline void *memory_or_exit(void *memory)
{
    if (!memory)
        err(1, "cannot allocate memory");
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
