/* Task 3: loops whose threads need each other's results. Read speedup.h first. */
#ifndef COMBINE_H
#define COMBINE_H

#include "speedup.h"

enum {
    MOST_SUMMARY_SYNCHRONISATIONS = 350
};

struct summary {
    long sum;
    long least;
    long greatest;
};

/* Summarises sample(0) to sample(count - 1). The sum fits in a long, in whatever order it is added.
 * With no samples, the result is {0, LONG_MAX, LONG_MIN}.
 *
 * Needs count calls. When count is LOOP_COUNT it reaches LOOP_SPEEDUP, and all threads together
 * synchronise at most MOST_SUMMARY_SYNCHRONISATIONS times. */
struct summary summarise(int count, long (*sample)(int i));

/* Takes a ring of count cells through that many generations, 0 or more. In each, every cell becomes
 * rule(left neighbour, itself, right neighbour), all three as they were in the generation before.
 * The last generation ends up in cells. scratch has room for count cells, and is yours to use.
 *
 * Needs count * generations calls. When count is LOOP_COUNT it reaches LOOP_SPEEDUP, and starts one
 * parallel region for all the generations together. */
void evolve(int *cells, int *scratch, int count, int generations,
            int (*rule)(int left, int middle, int right));

#endif
