/* Halves the longer side until the piece is tiny, so some size of piece suits every cache. */
#include "transpose.h"

struct job {
    double *to;
    const double *from;
    size_t rows;
    size_t columns;
};

static void turn(const struct job *job, size_t top, size_t left, size_t height, size_t width)
{
    if (height <= 4 && width <= 4) {
        for (size_t row = top; row < top + height; row++)
            for (size_t column = left; column < left + width; column++)
                job->to[column * job->rows + row] = job->from[row * job->columns + column];
    } else if (height > width) {
        turn(job, top, left, height / 2, width);
        turn(job, top + height / 2, left, height - height / 2, width);
    } else {
        turn(job, top, left, height, width / 2);
        turn(job, top, left + width / 2, height, width - width / 2);
    }
}

void transpose(double *to, const double *from, size_t rows, size_t columns)
{
    turn(&(struct job){to, from, rows, columns}, 0, 0, rows, columns);
}
