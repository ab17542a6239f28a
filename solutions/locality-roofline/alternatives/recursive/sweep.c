/* Halves the longer side of the grid's inside until the piece is small. */
#include "sweep.h"

/* to and from point at the piece's first cell. */
static void sweep_piece(double *to, const double *from, size_t stride, size_t height, size_t width)
{
    if (height <= 32 && width <= 32) {
        for (size_t row = 0; row < height; row++) {
            for (size_t column = 0; column < width; column++) {
                const double *cell = from + row * stride + column;
                to[row * stride + column] =
                    (cell[-1] + cell[1] + *(cell - stride) + cell[stride]) / 4;
            }
        }
    } else if (height > width) {
        const size_t half = height / 2;
        sweep_piece(to, from, stride, half, width);
        sweep_piece(to + half * stride, from + half * stride, stride, height - half, width);
    } else {
        const size_t half = width / 2;
        sweep_piece(to, from, stride, height, half);
        sweep_piece(to + half, from + half, stride, height, width - half);
    }
}

void sweep(double *to, const double *from, size_t rows, size_t columns)
{
    if (rows > 2 && columns > 2)
        sweep_piece(to + columns + 1, from + columns + 1, columns, rows - 2, columns - 2);
}
