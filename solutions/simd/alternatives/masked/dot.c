/* Portable vectors of the machine's width. Each accumulator takes its own quarter of the arrays. */
#include "dot.h"

#include <string.h>

static floats_t load(const float *from)
{
    floats_t vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

float dot_product(const float *a, const float *b, size_t count)
{
    const size_t quarter = count / 4 / LANES * LANES;
    floats_t sums[4] = {{0}};
    for (size_t i = 0; i < quarter; i += LANES)
        for (size_t k = 0; k < 4; k++)
            sums[k] += load(a + k * quarter + i) * load(b + k * quarter + i);
    float total = 0;
    for (int lane = 0; lane < LANES; lane++)
        total += sums[0][lane] + sums[1][lane] + sums[2][lane] + sums[3][lane];
    for (size_t i = 4 * quarter; i < count; i++)
        total += a[i] * b[i];
    return total;
}
