/* Tasks 2 and 3. An array of accumulators, then single vectors, then single floats. */
#include "dot.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

#define ACCUMULATORS 4

static floats_t add_products(floats_t sum, const float *a, const float *b)
{
#ifdef __AVX2__
    return _mm256_fmadd_ps(_mm256_loadu_ps(a), _mm256_loadu_ps(b), sum);
#else
    return *(const unaligned_t *)a * *(const unaligned_t *)b + sum;
#endif
}

float dot_product(const float *a, const float *b, size_t count)
{
    const size_t step = (size_t)ACCUMULATORS * LANES;
    floats_t sums[ACCUMULATORS] = {{0}};
    size_t i = 0;
    for (; i + step <= count; i += step)
        for (size_t k = 0; k < ACCUMULATORS; k++)
            sums[k] = add_products(sums[k], a + i + k * LANES, b + i + k * LANES);
    floats_t all = sums[0] + sums[1] + sums[2] + sums[3];
    for (; i + LANES <= count; i += LANES)
        all = add_products(all, a + i, b + i);
    float sum = 0;
    for (int k = 0; k < LANES; k++)
        sum += all[k];
    for (; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}
