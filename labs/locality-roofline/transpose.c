/* Task 4. Right, but slow. */
#include "transpose.h"

void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    /* TODO(task 4): work tile by tile, and watch for the tiles that hang over an edge. */
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            to[column * rows + row] = from[row * columns + column];
}
