/* Task 4. A mask for one filter, and a store that may be overwritten for the other. */
#include "filter.h"

void zero_unless_above(float *out, const float *values, size_t count, float limit)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        const floats_t v = *(const unaligned_t *)(values + i);
        *(unaligned_t *)(out + i) = (floats_t)((masks_t)v & (v > limit));
    }
    for (; i < count; i++)
        out[i] = values[i] > limit ? values[i] : 0;
}

size_t keep_above(float *kept, const float *values, size_t count, float limit)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        kept[length] = values[i];
        length += values[i] > limit;
    }
    return length;
}
