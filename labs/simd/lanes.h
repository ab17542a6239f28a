/* What all the tasks share: the vector types, the rules for arrays, and the limits on cost.
 *
 * An array may start at any address that suits one float, and may have any count, 0 included. No
 * byte outside it may be read or written. An output holds garbage at first, and overlaps no input.
 */
#ifndef LANES_H
#define LANES_H

#include <stddef.h>
#include <stdint.h>

/* "In vectors" means at most this much for each element, on arrays of 10,000 floats or more that
 * are not aligned. A scalar loop makes 2 or 3 accesses for each element, however it is unrolled. */
#define MOST_INSTRUCTIONS 3.5
#define MOST_ACCESSES 1.5
#define MOST_BRANCHES 0.5

/* The floats in one vector register. */
#ifdef __AVX2__
#define LANES 8
#else
#define LANES 4
#endif

/* The portable path. Arithmetic and comparisons work lane by lane, and v[k] is lane k. A comparison
 * gives a masks_t: all bits set in a lane where it holds, and none where it does not. A cast from
 * one of these types to another keeps the bits. */
typedef float floats_t __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t masks_t __attribute__((vector_size(LANES * sizeof(float))));

/* A floats_t must lie at a multiple of its size. This one may lie wherever a float may. */
typedef floats_t unaligned_t __attribute__((aligned(sizeof(float)), may_alias));

#endif
