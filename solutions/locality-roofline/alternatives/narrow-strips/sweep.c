/* A sweep in upright strips, narrow enough that three rows of one stay in L1. */
#include "sweep.h"

#define STRIP 256

void sweep(double *to, const double *from, size_t rows, size_t columns)
{
    for (size_t left = 1; left + 1 < columns; left += STRIP) {
        for (size_t i = 1; i + 1 < rows; i++) {
            for (size_t j = left; j < left + STRIP && j + 1 < columns; j++) {
                size_t k = i * columns + j;
                to[k] = (from[k - columns] + from[k + columns] + from[k - 1] + from[k + 1]) / 4;
            }
        }
    }
}
