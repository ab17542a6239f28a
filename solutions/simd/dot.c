/* Tasks 2 and 3. Four accumulators, so that four additions are under way at once. */
#include "dot.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* Returns sums, with the products of one vector from a and one from b added to its lanes. */
static inline floats_t add_products(floats_t sums, const float *a, const float *b)
{
#ifdef __AVX2__
    return _mm256_fmadd_ps(_mm256_loadu_ps(a), _mm256_loadu_ps(b), sums);
#else
    return sums + *(const unaligned_t *)a * *(const unaligned_t *)b;
#endif
}

/* In pairs, so that most of the additions need not wait for each other. */
static inline float add_lanes(floats_t sums)
{
#ifdef __AVX2__
    const __m128 four = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
#else
    const floats_t four = sums;
#endif
    return (four[0] + four[2]) + (four[1] + four[3]);
}

static inline float dot_in_lanes(const float *a, const float *b, size_t count)
{
    /* Named variables stay in registers. An array that a loop indexes may not. */
    floats_t first = {0}, second = {0}, third = {0}, fourth = {0};
    const size_t lanes = LANES;
    const float *const end = a + count;
    for (const float *stop = end - count % (4 * lanes); a < stop; a += 4 * lanes, b += 4 * lanes) {
        first = add_products(first, a, b);
        second = add_products(second, a + lanes, b + lanes);
        third = add_products(third, a + 2 * lanes, b + 2 * lanes);
        fourth = add_products(fourth, a + 3 * lanes, b + 3 * lanes);
    }
    for (; end - a >= LANES; a += lanes, b += lanes)
        first = add_products(first, a, b);

    float total = add_lanes((first + second) + (third + fourth));
    for (; a < end; a++, b++)
        total += *a * *b;
    return total;
}

#ifdef __AVX2__
/* Beyond what the tasks ask. A load of 16 lanes takes a whole cache line at once, which L2 delivers
 * faster than two halves. Only this function is compiled for AVX-512, so the rest runs without. */
__attribute__((target("avx512f"))) static float dot_wide(const float *a, const float *b,
                                                         size_t count)
{
    const size_t whole = count - count % 64;
    __m512 first = {0}, second = {0}, third = {0}, fourth = {0};
    for (const float *left = a, *right = b; left < a + whole; left += 64, right += 64) {
        first = _mm512_fmadd_ps(_mm512_loadu_ps(left), _mm512_loadu_ps(right), first);
        second = _mm512_fmadd_ps(_mm512_loadu_ps(left + 16), _mm512_loadu_ps(right + 16), second);
        third = _mm512_fmadd_ps(_mm512_loadu_ps(left + 32), _mm512_loadu_ps(right + 32), third);
        fourth = _mm512_fmadd_ps(_mm512_loadu_ps(left + 48), _mm512_loadu_ps(right + 48), fourth);
    }
    const float total = _mm512_reduce_add_ps((first + second) + (third + fourth));
    return whole == count ? total : total + dot_in_lanes(a + whole, b + whole, count - whole);
}
#endif

float dot_product(const float *a, const float *b, size_t count)
{
#ifdef __AVX2__
    if (__builtin_cpu_supports("avx512f"))
        return dot_wide(a, b, count);
#endif
    return dot_in_lanes(a, b, count);
}
