/* A parallel sum by processes that share memory. */
#ifndef SHARED_H
#define SHARED_H

#include "series.h"

#include <stdbool.h>

/* Each worker is a child process. It sums its block, then calls add once, to add that to a total in
 * memory that they all share. A process-shared semaphore keeps those calls from overlapping. Stores
 * the total in *sum and returns true, or returns false if a child was killed while computing a
 * term. The rules in series.h apply. */
bool sum_by_sharing(const struct series *series, int workers, adder *add, long *sum);

#endif
