/* Sums over a warp, and over a whole array. Add in any order. See warps.h too. */
#ifndef SUMS_H
#define SUMS_H

#include "warps.h"

/* Each of these cuts in into groups of 32, and sets sums[g] to the sum of group g. The last group
 * may be short. Their loads are lean, they use no atomic, and they store nothing in global memory
 * but the sums, once each. The first adds in shared memory, and the second uses none. */
void group_sums_shared(const float *in, float *sums, size_t n);
void group_sums_shuffled(const float *in, float *sums, size_t n);

static const long FLOATS_FOR_AN_ATOMIC = 100;

/* Sets *total to the sum of in. Its loads are lean. From n = 10,000 up, it makes at most one atomic
 * call for every FLOATS_FOR_AN_ATOMIC elements, counting those on shared memory. */
void sum(const float *in, float *total, size_t n);

#endif
