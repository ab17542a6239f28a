/* Tasks 2 and 3. Right, but one float at a time. */
#include "dot.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

float dot_product(const float *a, const float *b, size_t count)
{
    /* TODO(task 2): keep a vector of sums, and add its lanes together at the end. */
    /* TODO(task 3): keep four such vectors or more, which do not wait for each other. */
    float sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}
