/* Task 4. Right, but they choose value by value. */
#include "filter.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

void zero_unless_above(float *out, const float *values, size_t count, float limit)
{
    /* TODO(task 4): compare a whole vector with the limit, and use the result as a mask. */
    for (size_t i = 0; i < count; i++)
        out[i] = values[i] > limit ? values[i] : 0;
}

size_t keep_above(float *kept, const float *values, size_t count, float limit)
{
    /* TODO(task 4): run the same instructions whether a value passes or not. */
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] > limit)
            kept[length++] = values[i];
    return length;
}
