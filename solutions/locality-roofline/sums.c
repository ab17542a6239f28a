/* Column sums that read the matrix once, from start to end. */
#include "sums.h"

void column_sums(double *sums, const double *matrix, size_t rows, size_t columns)
{
    for (size_t column = 0; column < columns; column++)
        sums[column] = 0;

    /* All the sums grow together, so each line of the matrix is used up while it is in the cache.
     */
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            sums[column] += matrix[row * columns + column];
}
