/* Task 1. Right, but slow. */
#include "sums.h"

void column_sums(double *sums, const double *matrix, size_t rows, size_t columns)
{
    /* TODO(task 1): visit the cells in the order in which they lie in memory. */
    for (size_t column = 0; column < columns; column++) {
        double sum = 0;
        for (size_t row = 0; row < rows; row++)
            sum += matrix[row * columns + column];
        sums[column] = sum;
    }
}
