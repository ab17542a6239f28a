/* Two long computations, for alternate elements. See warps.h too. */
#ifndef BRANCHES_H
#define BRANCHES_H

#include "warps.h"

static const int ROUNDS = 100;

static inline __host__ __device__ unsigned stir(unsigned value)
{
    for (int round = 0; round < ROUNDS; round++)
        value = (value ^ value >> 15) * 0x2c1b3c6dU;
    return value;
}

static inline __host__ __device__ unsigned shake(unsigned value)
{
    for (int round = 0; round < ROUNDS; round++)
        value = (value * 0x297a2d39U + 1) ^ value >> 11;
    return value;
}

static const long LEAST_ACTIVE_PERCENT = 85;
static const long MOST_ROUNDS = ROUNDS * 3 / 2;

/* Sets out[i] to stir(in[i]) where i is even, and to shake(in[i]) where it is odd.
 *
 * On a large array, at least LEAST_ACTIVE_PERCENT of a warp's lanes are active, on average. And for
 * every 32 elements, warps run no longer than MOST_ROUNDS rounds of those loops would take. */
void mix(const unsigned *in, unsigned *out, size_t n);

#endif
