/* Task 1. Whole vectors while they fit, then a scalar tail. */
#include "add.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

void vector_add(float *sum, const float *a, const float *b, size_t count)
{
    size_t i = 0;
    /* Not `i <= count - LANES`: that wraps round when count is small. */
    for (; i + LANES <= count; i += LANES) {
#ifdef __AVX2__
        _mm256_storeu_ps(sum + i, _mm256_add_ps(_mm256_loadu_ps(a + i), _mm256_loadu_ps(b + i)));
#else
        *(unaligned_t *)(sum + i) = *(const unaligned_t *)(a + i) + *(const unaligned_t *)(b + i);
#endif
    }
    for (; i < count; i++)
        sum[i] = a[i] + b[i];
}
