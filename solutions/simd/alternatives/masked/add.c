/* A scalar head until the stores are aligned, and with AVX2 a masked tail. */
#include "add.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

void vector_add(float *sum, const float *a, const float *b, size_t count)
{
    size_t i = 0;
    for (; i < count && (uintptr_t)(sum + i) % sizeof(floats_t) != 0; i++)
        sum[i] = a[i] + b[i];
    for (; count - i >= LANES; i += LANES)
        *(floats_t *)(sum + i) = *(const unaligned_t *)(a + i) + *(const unaligned_t *)(b + i);
#ifdef __AVX2__
    const __m256i inside = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(count - i)),
                                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    _mm256_maskstore_ps(sum + i, inside,
                        _mm256_maskload_ps(a + i, inside) + _mm256_maskload_ps(b + i, inside));
#else
    for (; i < count; i++)
        sum[i] = a[i] + b[i];
#endif
}
