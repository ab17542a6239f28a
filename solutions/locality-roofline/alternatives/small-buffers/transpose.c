/* Turns each tile in a buffer, whose lines cannot conflict, so that tiles can be large. */
#include "transpose.h"

#include <string.h>

enum {
    TILE = 32
};

void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    double buffer[TILE][TILE];
    for (size_t top = 0; top < rows; top += TILE) {
        const size_t height = rows - top < TILE ? rows - top : TILE;
        for (size_t left = 0; left < columns; left += TILE) {
            const size_t width = columns - left < TILE ? columns - left : TILE;
            for (size_t i = 0; i < height; i++)
                for (size_t j = 0; j < width; j++)
                    buffer[j][i] = from[(top + i) * columns + left + j];
            for (size_t j = 0; j < width; j++)
                memcpy(to + (left + j) * rows + top, buffer[j], height * sizeof *to);
        }
    }
}
