/* Keeps the column order, but takes a band of columns at a time, with their sums on the stack. */
#include "sums.h"

#include <string.h>

enum {
    BAND = 64
};

void column_sums(double *sums, const double *matrix, size_t rows, size_t columns)
{
    for (size_t left = 0; left < columns; left += BAND) {
        const size_t width = columns - left < BAND ? columns - left : BAND;
        double band[BAND] = {0};
        for (size_t row = 0; row < rows; row++)
            for (size_t i = 0; i < width; i++)
                band[i] += matrix[row * columns + left + i];
        memcpy(sums + left, band, width * sizeof *band);
    }
}
