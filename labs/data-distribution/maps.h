/* Where each element of an array lives, when the array is shared out among ranks.
 *
 * The array is cut into blocks, all of one width except that the last may be shorter. They are
 * dealt to rank 0, rank 1 and so on, and after rank p - 1 to rank 0 again. A rank keeps its
 * elements in their order, with no gaps, in an array called its part. All indices start at 0.
 *
 * These functions make no MPI call. n can be far too large for a loop over elements or blocks. */
#ifndef MAPS_H
#define MAPS_H

#include <stdint.h>

enum pattern {
    BLOCK,       /* The width is n / p, rounded up. The last ranks may get less, or none. */
    CYCLIC,      /* The width is 1. */
    BLOCK_CYCLIC /* The width is b. */
};

struct distribution {
    enum pattern pattern;
    int64_t n; /* Elements: 0 to 2^50. */
    int p;     /* Ranks: 1 to 2^20. */
    int64_t b; /* For BLOCK_CYCLIC, 1 to 2^40, which may exceed n. Otherwise it means nothing. */
};

/* The rank that holds element `global`, which is from 0 to n - 1. */
int map_owner(struct distribution line, int64_t global);

/* The index of that element in its owner's part. */
int64_t map_local(struct distribution line, int64_t global);

/* The element at index `local` of rank's part. local is less than the rank's count. */
int64_t map_global(struct distribution line, int rank, int64_t local);

/* How many elements rank holds, which may be 0. rank is from 0 to p - 1. */
int64_t map_count(struct distribution line, int rank);

#endif
