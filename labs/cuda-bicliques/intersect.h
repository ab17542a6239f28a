/* Sets, by a whole warp. All 32 lanes call each function with the same arguments, and all get the
 * same result. */
#ifndef INTERSECT_H
#define INTERSECT_H

#include "bicliques.h"

/* Bit k tells whether a.members[first + k] exists and is in b. */
static inline __device__ unsigned warp_bits(struct set a, int first, struct set b)
{
    /* TODO(task 1): each lane looks up one member with set_has, and the warp votes. */
    (void)a, (void)first, (void)b;
    return 0;
}

/* How many vertices are in both. */
static inline __device__ int warp_common(struct set a, struct set b)
{
    /* TODO(task 1): count the bits of each 32 members of a. */
    (void)a, (void)b;
    return 0;
}

/* Returns the vertices that are in both, which it stores at out. That may be a's own array. Every
 * lane may read the result at once. */
static inline __device__ struct set warp_intersect(struct set a, struct set b, int *out)
{
    /* TODO(task 1): the bits below a lane's own give its place in out. */
    (void)a, (void)b;
    return {out, 0};
}

#endif
