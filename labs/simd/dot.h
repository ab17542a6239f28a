/* Tasks 2 and 3. The dot product. The rules in lanes.h apply. */
#ifndef DOT_H
#define DOT_H

#include "lanes.h"

/* Task 3: a long dot product divides its terms evenly among at least this many partial sums, one
 * for each lane of each accumulator. The test detects this from the rounding. It makes one term
 * 2^24 and the others 1, and a float that holds 2^24 is not changed by adding 1. So with s partial
 * sums, one in s of the ones is lost. The accumulators hold plain floats: doubles would halve the
 * lanes. */
#define FEWEST_PARTIAL_SUMS 16

/* Returns the sum of a[i] * b[i] for each i below count, in vectors. The terms may be added in any
 * order, with or without fused multiply-add. */
float dot_product(const float *a, const float *b, size_t count);

#endif
