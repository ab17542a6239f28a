#include "softmax.h"

static __global__ void average_kernel(struct decode d)
{
    const struct part *parts = (const struct part *)d.scratch + (size_t)blockIdx.x * PARTS;
    const int count = min(pieces(d.lengths[blockIdx.x / d.heads], BLOCK_TOKENS), PARTS);
    float highest = -INFINITY;
    for (int i = 0; i < count; i++)
        highest = fmaxf(highest, parts[i].log_total);
    float total = 0, sum = 0;
    for (int i = 0; i < count; i++) {
        const float weight = expf(parts[i].log_total - highest);
        total += weight;
        sum += weight * parts[i].means[threadIdx.x];
    }
    d.out[blockIdx.x * HEAD_SIZE + threadIdx.x] = sum / total;
}

size_t split_scratch_bytes(struct decode d)
{
    return sizeof(struct part) * PARTS * d.sequences * d.heads;
}

void attend_split(struct decode d)
{
    attend_in_parts(d, PARTS);
    average_kernel<<<d.sequences * d.heads, HEAD_SIZE>>>(d);
}
