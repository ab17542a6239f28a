/* A transpose in square tiles. */
#include "transpose.h"

/* Eight doubles fill a line, so a smaller tile wastes part of each. And when rows are a multiple of
 * 4 KiB long, a tile's lines all fall in one set of L1, which holds eight. */
enum {
    TILE = 8
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    for (size_t left = 0; left < columns; left += TILE) {
        const size_t right = smaller(left + TILE, columns);
        for (size_t top = 0; top < rows; top += TILE) {
            const size_t bottom = smaller(top + TILE, rows);
            for (size_t column = left; column < right; column++)
                for (size_t row = top; row < bottom; row++)
                    to[column * rows + row] = from[row * columns + column];
        }
    }
}
