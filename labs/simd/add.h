/* Task 1. The sum of two arrays. The rules in lanes.h apply. */
#ifndef ADD_H
#define ADD_H

#include "lanes.h"

/* Sets sum[i] to a[i] + b[i] for each i below count, in vectors. */
void vector_add(float *sum, const float *a, const float *b, size_t count);

#endif
