/* What the tests ask of every function in this lab.
 *
 * It is right, and free of data races, on a team of any size, which may be smaller than
 * omp_get_max_threads(). It leaves that size to OpenMP, does not change its inputs, and frees what
 * it allocates. No two arrays overlap. There are at most MOST_ITEMS counts, rows, columns or
 * entries in a list, which is far more than a stack can hold.
 *
 * Costs are counted on a model of a machine with MODEL_THREADS equally fast cores, on inputs of
 * some thousands of items. One iteration of a simple loop is two units of work, and taking a lock
 * is five. The other headers use these two words for what they require:
 *
 *     shared      No thread makes over SHARED_PERCENT of the accesses to the arrays that the header
 *                 names.
 *     efficient   No thread makes over EFFICIENT_PERCENT of them; all the threads together do at
 *                 most WORK_PER_ITEM for each item; and that work, divided by the time that the
 *                 call takes, is at least LEAST_BUSY_CORES. */
#ifndef COSTS_H
#define COSTS_H

enum {
    MOST_ITEMS = 1000000000,
    MODEL_THREADS = 8,
    SHARED_PERCENT = 80,
    EFFICIENT_PERCENT = 35,
    WORK_PER_ITEM = 16,
    LEAST_BUSY_CORES = 4
};

#endif
