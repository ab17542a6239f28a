/* A transpose in square tiles, one cache line on a side. */
#include "transpose.h"

#define TILE 8

void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    for (size_t top = 0; top < rows; top += TILE)
        for (size_t left = 0; left < columns; left += TILE)
            for (size_t i = top; i < top + TILE && i < rows; i++)
                for (size_t j = left; j < left + TILE && j < columns; j++)
                    to[j * rows + i] = from[i * columns + j];
}
