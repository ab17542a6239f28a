/* Task 5: recursion in parallel. Read speedup.h first. */
#ifndef SORT_H
#define SORT_H

#include "speedup.h"

#include <stdbool.h>

enum {
    SORT_LEVELS = 14,
    SORT_COUNT = 1 << SORT_LEVELS,
    MOST_SORT_SYNCHRONISATIONS = 7000
};
#define SORT_FAIR_SPEEDUP 1.4
#define SORT_GOOD_SPEEDUP 2.6

/* Puts values in order, so that none is before(...) the one on its left. Where neither of two is
 * before the other, either may come first. scratch has room for count values, and is yours to use.
 * The caller is not in a parallel region.
 *
 * On SORT_COUNT shuffled values it needs at most SORT_COUNT * SORT_LEVELS calls, and reaches
 * SORT_FAIR_SPEEDUP. For full points it reaches SORT_GOOD_SPEEDUP, and all threads together
 * synchronise at most MOST_SORT_SYNCHRONISATIONS times. */
void sort(int *values, int *scratch, int count, bool (*before)(int one, int other));

#endif
