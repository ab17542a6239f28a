/* Task 4. A comparison gives data, a mask or a count, and decides no jump. */
#include "filter.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

void zero_unless_above(float *out, const float *values, size_t count, float limit)
{
    size_t i = 0;
    /* A float with no bit set is 0, so clearing a lane's bits works on a NaN too. */
    for (; i + LANES <= count; i += LANES) {
#ifdef __AVX2__
        const __m256 some = _mm256_loadu_ps(values + i);
        const __m256 passes = _mm256_cmp_ps(some, _mm256_set1_ps(limit), _CMP_GT_OQ);
        _mm256_storeu_ps(out + i, _mm256_and_ps(some, passes));
#else
        const floats_t some = *(const unaligned_t *)(values + i);
        *(unaligned_t *)(out + i) = (floats_t)((masks_t)some & (some > limit));
#endif
    }
    for (; i < count; i++)
        out[i] = values[i] > limit ? values[i] : 0;
}

/* Every store lands at the first free place, and only what passes moves that place on. Since length
 * never passes i, a store fits in kept if its load fitted in values. */
size_t keep_above(float *kept, const float *values, size_t count, float limit)
{
    size_t length = 0;
    size_t i = 0;
#ifdef __AVX2__
    /* Row m lists the bits that are set in m. For eight lanes it would take 256 rows. */
    static const int32_t passing_lanes[16][4] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    for (; i + 4 <= count; i += 4) {
        const __m128 some = _mm_loadu_ps(values + i);
        const int passes = _mm_movemask_ps(_mm_cmpgt_ps(some, _mm_set1_ps(limit)));
        const __m128i order = _mm_loadu_si128((const void *)passing_lanes[passes]);
        _mm_storeu_ps(kept + length, _mm_permutevar_ps(some, order));
        length += (size_t)__builtin_popcount((unsigned)passes);
    }
#endif
    for (; i < count; i++) {
        kept[length] = values[i];
        length += values[i] > limit;
    }
    return length;
}
