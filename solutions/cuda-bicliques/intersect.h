/* Sets, by a whole warp. All 32 lanes call each function with the same arguments, and all get the
 * same result. */
#ifndef INTERSECT_H
#define INTERSECT_H

#include "bicliques.h"

/* Bit k tells whether a.members[first + k] exists and is in b. */
static inline __device__ unsigned warp_bits(struct set a, int first, struct set b)
{
    const int i = first + this_lane();
    return __ballot_sync(ALL_LANES, i < a.size && set_has(b, a.members[i]));
}

/* How many vertices are in both. */
static inline __device__ int warp_common(struct set a, struct set b)
{
    int common = 0;
    for (int first = 0; first < a.size; first += WARP)
        common += __popc(warp_bits(a, first, b));
    return common;
}

/* Returns the vertices that are in both, which it stores at out. That may be a's own array. Every
 * lane may read the result at once. */
static inline __device__ struct set warp_intersect(struct set a, struct set b, int *out)
{
    const unsigned lower_lanes = (1U << this_lane()) - 1;
    int size = 0;
    for (int first = 0; first < a.size; first += WARP) {
        const unsigned bits = warp_bits(a, first, b);
        const bool keeps = bits >> this_lane() & 1;
        const int member = keeps ? a.members[first + this_lane()] : 0;
        /* A lane may be about to overwrite what another has just read. */
        __syncwarp();
        if (keeps)
            out[size + __popc(bits & lower_lanes)] = member;
        size += __popc(bits);
    }
    __syncwarp();
    return {out, size};
}

#endif
