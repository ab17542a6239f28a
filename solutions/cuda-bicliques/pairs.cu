/* Tries the functions of intersect.h by themselves. */
#include "intersect.h"

static __global__ void bits_kernel(const struct pair *pairs, int count, unsigned *bits)
{
    const int i = this_worker();
    if (i >= count)
        return;
    const unsigned word = warp_bits(pairs[i].a, 0, pairs[i].b);
    if (this_lane() == 0)
        bits[i] = word;
}

static __global__ void intersect_kernel(const struct pair *pairs, int count, int *sizes)
{
    const int i = this_worker();
    if (i >= count)
        return;
    const struct set both = warp_intersect(pairs[i].a, pairs[i].b, pairs[i].out);
    if (this_lane() == 0)
        sizes[i] = both.size;
}

void pairs_as_bits(const struct pair *pairs, int count, unsigned *bits)
{
    bits_kernel<<<blocks_for(count), THREADS>>>(pairs, count, bits);
}

void pairs_intersect(const struct pair *pairs, int count, int *sizes)
{
    intersect_kernel<<<blocks_for(count), THREADS>>>(pairs, count, sizes);
}
