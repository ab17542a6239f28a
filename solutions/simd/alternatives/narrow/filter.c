/* 128-bit portable vectors on every machine. The tail is padded to a vector in a buffer. */
#include "filter.h"

#include <string.h>

typedef float four_t __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t bits_t __attribute__((vector_size(16)));

static four_t masked(four_t values, float limit)
{
    return (four_t)((values > limit) & (bits_t)values);
}

void zero_unless_above(float *out, const float *values, size_t count, float limit)
{
    const size_t left = count % 4, whole = count - left;
    for (size_t i = 0; i < whole; i += 4)
        *(four_t *)(out + i) = masked(*(const four_t *)(values + i), limit);
    four_t tail = {0};
    memcpy(&tail, values + whole, left * sizeof(float));
    tail = masked(tail, limit);
    memcpy(out + whole, &tail, left * sizeof(float));
}

size_t keep_above(float *kept, const float *values, size_t count, float limit)
{
    float *next = kept;
    for (const float *end = values + count; values < end; values++) {
        *next = *values;
        next += *values > limit;
    }
    return (size_t)(next - kept);
}
