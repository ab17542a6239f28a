/* Task 1. Right, but one float at a time. */
#include "add.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

void vector_add(float *sum, const float *a, const float *b, size_t count)
{
    /* TODO(task 1): add whole vectors while they fit, then the floats that are left. */
    for (size_t i = 0; i < count; i++)
        sum[i] = a[i] + b[i];
}
