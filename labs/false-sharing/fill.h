/* Fills an array whose cells take unequal times to compute, with a team of OpenMP threads. */
#ifndef FILL_H
#define FILL_H

#include <stddef.h>

/* The targets, for up to 8 threads with at least 3,000 cells each, when the cost of a cell rises
 * steadily from nearly nothing along the array, or falls likewise. Meeting both when cells starts a
 * cache line earns part of the points, and meeting both wherever it starts earns the rest. */
enum {
    /* At most one write is contended for this many cells. */
    FILL_CELLS_PER_CONTENDED_WRITE = 10,

    /* The speedup over one thread that only calls compute is at least this percentage of the
     * number of threads. */
    FILL_EFFICIENCY_PERCENT = 80
};

/* Sets cells[i] to compute(i) for each i below count, which may be 0. It calls compute exactly once
 * for each i, in any order, and from many threads at once. It uses a team of the default size, and
 * is right even if OpenMP grants fewer threads. */
void fill(int *cells, size_t count, int (*compute)(size_t index));

#endif
