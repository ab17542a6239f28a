/* 128-bit portable vectors on every machine, moved with memcpy. The last overlaps the one before.
 */
#include "add.h"

#include <string.h>

typedef float four_t __attribute__((vector_size(16)));

static void add_four(float *sum, const float *a, const float *b)
{
    four_t left, right;
    memcpy(&left, a, sizeof left);
    memcpy(&right, b, sizeof right);
    left += right;
    memcpy(sum, &left, sizeof left);
}

void vector_add(float *sum, const float *a, const float *b, size_t count)
{
    if (count < 4) {
        for (size_t i = 0; i < count; i++)
            sum[i] = a[i] + b[i];
        return;
    }
    for (size_t i = 0; i < count - 4; i += 4)
        add_four(sum + i, a + i, b + i);
    add_four(sum + count - 4, a + count - 4, b + count - 4);
}
