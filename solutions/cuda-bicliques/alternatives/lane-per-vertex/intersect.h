/* Sets without a ballot: a reduction gathers the bits, and a scan gives the places. */
#ifndef INTERSECT_H
#define INTERSECT_H

#include "bicliques.h"

/* Where vertex is in the set, or -1. */
static inline __device__ int place_in(struct set set, int vertex)
{
    int place = 0;
    for (int stride = 1 << (31 - __clz(set.size | 1)); stride > 0; stride >>= 1)
        if (place + stride < set.size && set.members[place + stride] <= vertex)
            place += stride;
    return set.size > 0 && set.members[place] == vertex ? place : -1;
}

static inline __device__ unsigned warp_bits(struct set a, int first, struct set b)
{
    unsigned own = 0;
    if (first + this_lane() < a.size && place_in(b, a.members[first + this_lane()]) >= 0)
        own = 1U << this_lane();
    return __reduce_or_sync(ALL_LANES, own);
}

static inline __device__ struct set warp_intersect(struct set a, struct set b, int *out)
{
    int written = 0;
    for (int i = this_lane(); i - this_lane() < a.size; i += WARP) {
        const int member = i < a.size ? a.members[i] : -1;
        const int found = place_in(b, member) >= 0;
        int total = found;
        for (int distance = 1; distance < WARP; distance *= 2)
            total += __shfl_up_sync(ALL_LANES, total, distance) * (this_lane() >= distance);
        __syncwarp();
        if (found)
            out[written + total - 1] = member;
        written += __shfl_sync(ALL_LANES, total, WARP - 1);
    }
    __syncwarp();
    return {out, written};
}

#endif
