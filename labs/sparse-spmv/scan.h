/* Task 1: a parallel exclusive scan. Read costs.h first. */
#ifndef SCAN_H
#define SCAN_H

#include "costs.h"

/* Sets offsets[i] to the sum of the counts before counts[i], for i from 0 to length. So offsets has
 * length + 1 elements, of which the first is 0 and the last is the total. length may be 0. No count
 * is negative, and the total fits an int.
 *
 * The accesses to counts and offsets must be "shared", as costs.h defines it. For full points the
 * function must be "efficient", where each count is one item. */
void exclusive_scan(const int *counts, int length, int *offsets);

#endif
