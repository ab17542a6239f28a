/* Task 5, a stretch. Adds tensors of different shapes. The rules in lanes.h apply. */
#ifndef BROADCAST_H
#define BROADCAST_H

#include "lanes.h"

#include <stdbool.h>

#define MOST_AXES 16

/* rank is from 0 to MOST_AXES. A shape of rank 0 has one element; one with a size of 0 has none. */
struct shape {
    int rank;
    size_t sizes[MOST_AXES];
};

/* Element (i, j, ...) is data[i * strides[0] + j * strides[1] + ...]. A stride may be negative or
 * 0, and that of an axis of size 1 may be anything. */
struct tensor {
    const float *data;
    struct shape shape;
    ptrdiff_t strides[MOST_AXES];
};

/* Lines the shapes up at their last axes, and takes an axis that one lacks to have size 1. If each
 * pair of sizes is equal or has a 1 in it, sets *result and returns true: its size is the pair's
 * common one, or the one that is not 1. Otherwise returns false. */
bool broadcast_shape(struct shape *result, const struct shape *a, const struct shape *b);

/* Fills sum, which has the broadcast shape, with no gaps and with its last axis varying fastest.
 * The shapes do broadcast. Along an axis of size 1, a tensor gives its one element for every index.
 *
 * Where a thousand or more neighbours in sum come from neighbours in both a and b, they are added
 * in vectors, even if that run spans several short axes. */
void broadcast_add(float *sum, const struct tensor *a, const struct tensor *b);

#endif
