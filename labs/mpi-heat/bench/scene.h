/* The plate that run.c and bench.c solve. Each rank makes all of it, to check its part against the
 * serial solver. A program that only wanted the answer would make its own part alone. */
#ifndef SCENE_H
#define SCENE_H

#include "heat.h"
#include "serial.h"

/* Degrees Celsius. */
enum {
    ICE = 0,
    ROOM = 20,
    HEATER = 100
};

/* A plate at room temperature, with one heater on its left edge, one on its top edge, and ice
 * along the bottom. */
static inline struct part scene_create(int rows, int columns)
{
    struct part whole = part_create((struct span){0, rows}, (struct span){0, columns});
    for (int row = -1; row <= rows; row++)
        for (int column = -1; column <= columns; column++)
            *cell(&whole, row, column) = row == rows ? ICE : ROOM;
    for (int row = rows / 4; row < rows * 3 / 4; row++)
        *cell(&whole, row, -1) = HEATER;
    for (int column = columns / 2; column < columns * 7 / 8; column++)
        *cell(&whole, -1, column) = HEATER;
    return whole;
}

/* Whether your `cut` gives pieces that are safe to use. */
static inline bool cut_covers(int n, int pieces)
{
    int next = 0;
    for (int piece = 0; piece < pieces; piece++) {
        const struct span span = cut(n, pieces, piece);
        if (span.first != next || span.count < 1 || span.count > n - next)
            return false;
        next += span.count;
    }
    return next == n;
}

/* All ranks call it. Solves the scene in strips, with your functions, and gathers it into `result`
 * on rank 0. `result` is a new scene on entry. Returns the number of steps. */
static inline int scene_solve(struct part *result, struct stopping stopping)
{
    int rank;
    int size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    struct part strip = part_of(result, cut(result->rows.count, size, rank), result->columns);
    const int steps = solve(&strip, sweep_plain, stopping, MPI_COMM_WORLD);
    gather_strips(&strip, rank == 0 ? result : NULL, 0, MPI_COMM_WORLD);
    free(strip.cells);
    return steps;
}

/* How many cells of such a result differ from the serial solver's, whose steps go to *steps. */
static inline long scene_errors(const struct part *result, struct stopping stopping, int *steps)
{
    struct part expected = scene_create(result->rows.count, result->columns.count);
    *steps = solve_serial(&expected, stopping);
    const long errors = cells_differing(result, &expected);
    free(expected.cells);
    return errors;
}

#endif
