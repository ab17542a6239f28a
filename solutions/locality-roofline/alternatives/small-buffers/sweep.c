/* Takes a band of eight rows at a time, and crosses it column by column. */
#include "sweep.h"

enum {
    BAND = 8
};

void sweep(double *to, const double *from, size_t rows, size_t columns)
{
    for (size_t top = 1; top + 1 < rows; top += BAND) {
        for (size_t column = 1; column + 1 < columns; column++) {
            for (size_t row = top; row < top + BAND && row + 1 < rows; row++) {
                const size_t cell = row * columns + column;
                to[cell] = ((from[cell - 1] + from[cell + 1]) +
                            (from[cell - columns] + from[cell + columns])) /
                           4;
            }
        }
    }
}
