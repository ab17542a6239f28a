/* Column sums: clear the sums, then add one row at a time. */
#include "sums.h"

void column_sums(double *sums, const double *matrix, size_t rows, size_t columns)
{
    for (size_t j = 0; j < columns; j++)
        sums[j] = 0;
    for (size_t i = 0; i < rows; i++) {
        const double *row = matrix + i * columns;
        for (size_t j = 0; j < columns; j++)
            sums[j] += row[j];
    }
}
