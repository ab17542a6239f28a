/* Task 5. Right, but slow on a wide grid. */
#include "sweep.h"

void sweep(double *to, const double *from, size_t rows, size_t columns)
{
    /* TODO(task 5): come back to each cell of from while it is still in the cache. */
    for (size_t row = 1; row + 1 < rows; row++) {
        for (size_t column = 1; column + 1 < columns; column++) {
            const size_t cell = row * columns + column;
            to[cell] = 0.25 * (from[cell - columns] + from[cell - 1] + from[cell + 1] +
                               from[cell + columns]);
        }
    }
}
