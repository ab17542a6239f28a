/* 128-bit portable vectors on every machine, with the accumulators in an array. */
#include "dot.h"

typedef float four_t __attribute__((vector_size(16), aligned(4), may_alias));

float dot_product(const float *a, const float *b, size_t count)
{
    four_t sums[4] = {{0}};
    size_t i = 0;
    for (; i + 16 <= count; i += 16)
        for (size_t k = 0; k < 4; k++)
            sums[k] += *(const four_t *)(a + i + 4 * k) * *(const four_t *)(b + i + 4 * k);
    float total = 0;
    for (; i < count; i++)
        total += a[i] * b[i];
    for (int k = 0; k < 16; k++)
        total += sums[k / 4][k % 4];
    return total;
}
