/* What holds for every function of this lab.
 *
 * Each pointer is one that cudaMalloc returned, so it suits a float4 or an int4. No two arrays
 * overlap. An output holds garbage at first. n is from 0 to 2^28.
 *
 * A function launches kernels, and need not wait for them. It copies nothing to the host, and
 * leaks nothing. While n is below 200,000, no thread makes more than MOST_ACCESSES loads and stores
 * of global memory, except in jobs.cu.
 *
 * Where a header says that loads are "lean", then on a large array at least LEAST_USEFUL_PERCENT of
 * the bytes in their sectors are used, and they read the input at most MOST_READINGS times over.
 * A sector is 32 aligned bytes. A warp's load, or request, moves all of each one that it touches.
 */
#ifndef WARPS_H
#define WARPS_H

#include <stddef.h>

static const long MOST_ACCESSES = 128;
static const long LEAST_USEFUL_PERCENT = 70;
static const long MOST_READINGS = 3;

static const int WARP = 32;
static const unsigned ALL_LANES = 0xffffffffU;

/* Enough blocks for n elements. It is never 0, since a GPU refuses an empty grid. */
static inline unsigned blocks_for(size_t n, size_t in_a_block)
{
    return n == 0 ? 1 : (unsigned)((n + in_a_block - 1) / in_a_block);
}

#endif
