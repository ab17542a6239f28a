/* A plate of temperatures, or the part of one that a rank holds.
 *
 * A part's own cells are rows 0 to rows.count - 1 and columns 0 to columns.count - 1. Around them
 * lies a frame, one cell wide: rows -1 and rows.count, and columns -1 and columns.count. At the
 * plate's edge, the frame holds fixed temperatures. Elsewhere it holds ghosts: copies of a
 * neighbour's cells, which are garbage until an exchange fills them. Nothing reads its corners. */
#ifndef PLATE_H
#define PLATE_H

#include <stddef.h>

/* As on a chessboard: a cell's four neighbours all have the other colour. */
enum colour {
    RED,
    BLACK
};

/* `count` rows of the plate, starting at its row `first`. Or the same for columns. */
struct span {
    int first;
    int count;
};

struct part {
    struct span rows;
    struct span columns;
    double *cells; /* Row after row, with the frame. Use cell() to find one. */

    /* Updates the cells of one colour in this part's rows `from` to `to` - 1, and returns the
     * largest change. It reads each one's four neighbours, and so rows from - 1 and `to` as well.
     * If from >= to, it does nothing and returns 0. Change your own cells in no other way. */
    double (*update)(struct part *part, enum colour colour, int from, int to);
};

/* How many doubles lie from a cell to the one below it. */
static inline int row_stride(const struct part *part)
{
    return part->columns.count + 2;
}

/* The address of a cell, by its row and column in this part. Either may be in the frame. */
static inline double *cell(const struct part *part, int row, int column)
{
    return part->cells + (ptrdiff_t)(row + 1) * row_stride(part) + (column + 1);
}

/* A step updates every red cell, then every black one, and steps are numbered from 1. A solver
 * checks the plate after each step whose number is a multiple of `period`. It stops if, in that
 * step, no cell changed by more than `tolerance`. It stops after most_steps in any case. */
struct stopping {
    double tolerance;
    int period;     /* 1 or more. */
    int most_steps; /* 0 or more. */
};

#endif
