/* A grid sweep in upright strips. */
#include "sweep.h"

/* Three rows of from and one of to are in use at once. At this width they take 16 KiB, half of L1.
 * Height costs nothing, since a row that the sweep has left behind is not needed again. */
enum {
    STRIP = 512
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

void sweep(double *to, const double *from, size_t rows, size_t columns)
{
    /* Sizes are unsigned, so `left < columns - 1` would go wrong with no columns. */
    for (size_t left = 1; left + 1 < columns; left += STRIP) {
        const size_t right = smaller(left + STRIP, columns - 1);
        for (size_t row = 1; row + 1 < rows; row++) {
            for (size_t column = left; column < right; column++) {
                const size_t cell = row * columns + column;
                to[cell] = 0.25 * (from[cell - columns] + from[cell - 1] + from[cell + 1] +
                                   from[cell + columns]);
            }
        }
    }
}
