/* The plain serial solver, and the making of parts. The tests, run.c and bench.c use this file;
 * your own files do not need it. */
#ifndef SERIAL_H
#define SERIAL_H

#include "plate.h"

#include <err.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* Going 1.8 times the way to the neighbours' mean leads to the same temperatures as going just to
 * it, and on all but tiny plates in far fewer steps. */
static const double OVERSHOOT = 1.8;

/* What part->update does. A cell is red if its row and column in the plate have an even sum. */
static inline double relax(struct part *part, enum colour colour, int from, int to)
{
    double largest = 0;
    for (int row = from; row < to; row++) {
        const double *above = cell(part, row - 1, 0);
        const double *below = cell(part, row + 1, 0);
        double *here = cell(part, row, 0);
        const int start = (part->rows.first + row + part->columns.first + (int)colour) % 2;
        for (int column = start; column < part->columns.count; column += 2) {
            const double old = here[column];
            const double sum = above[column] + below[column] + here[column - 1] + here[column + 1];
            here[column] = old + OVERSHOOT * (sum / 4 - old);
            const double change = fabs(here[column] - old);
            largest = change > largest ? change : largest;
        }
    }
    return largest;
}

/* One step of a whole plate. Returns the largest change. */
static inline double step_serial(struct part *whole)
{
    const double red = whole->update(whole, RED, 0, whole->rows.count);
    const double black = whole->update(whole, BLACK, 0, whole->rows.count);
    return fmax(red, black);
}

/* Returns the number of steps taken. */
static inline int solve_serial(struct part *whole, struct stopping stopping)
{
    for (int step = 1; step <= stopping.most_steps; step++) {
        const double change = step_serial(whole);
        if (step % stopping.period == 0 && change <= stopping.tolerance)
            return step;
    }
    return stopping.most_steps;
}

/* A part with all cells 0. The caller frees its cells. */
static inline struct part part_create(struct span rows, struct span columns)
{
    double *cells = calloc((size_t)(rows.count + 2) * (columns.count + 2), sizeof *cells);
    if (!cells)
        err(1, "cannot hold %d by %d cells", rows.count, columns.count);
    return (struct part){rows, columns, cells, relax};
}

static inline bool is_own(const struct part *part, int row, int column)
{
    return row >= 0 && row < part->rows.count && column >= 0 && column < part->columns.count;
}

static inline bool is_ghost(const struct part *part, const struct part *whole, int row, int column)
{
    return !is_own(part, row, column) &&
           is_own(whole, part->rows.first + row, part->columns.first + column);
}

/* What the whole plate holds at a row and column of the part. */
static inline double value_in(const struct part *whole, const struct part *part, int row,
                              int column)
{
    return *cell(whole, part->rows.first + row, part->columns.first + column);
}

/* Copies a part's own and fixed cells from the whole plate. Its ghosts become NaN, which spreads to
 * any cell that is computed from one. */
static inline void part_fill(struct part *part, const struct part *whole)
{
    for (int row = -1; row <= part->rows.count; row++)
        for (int column = -1; column <= part->columns.count; column++)
            *cell(part, row, column) =
                is_ghost(part, whole, row, column) ? NAN : value_in(whole, part, row, column);
}

/* A new part, filled from the whole plate. */
static inline struct part part_of(const struct part *whole, struct span rows, struct span columns)
{
    struct part part = part_create(rows, columns);
    part_fill(&part, whole);
    return part;
}

/* How many of a part's own cells are not exactly as in the whole plate. */
static inline long cells_differing(const struct part *part, const struct part *whole)
{
    long count = 0;
    for (int row = 0; row < part->rows.count; row++)
        for (int column = 0; column < part->columns.count; column++)
            count += *cell(part, row, column) != value_in(whole, part, row, column);
    return count;
}

#endif
