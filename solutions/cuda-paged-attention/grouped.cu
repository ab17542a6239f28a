/* Like split.cu, but a thread block serves GROUP query heads with each key and value it loads. */
#include "softmax.h"

static const int CHUNK = 256;

template <int GROUP> static __global__ void grouped_kernel(struct decode d)
{
    const int first = blockIdx.y * CHUNK;
    const int sequence = blockIdx.z;
    const int end = min(first + CHUNK, d.lengths[sequence]);
    if (first >= end)
        return;
    const int kv_head = blockIdx.x * GROUP / (d.heads / d.kv_heads);
    const int first_query = sequence * d.heads + blockIdx.x * GROUP;

    struct slice queries[GROUP];
#pragma unroll
    for (int q = 0; q < GROUP; q++)
        queries[q] = unpack(*slice_in(d.queries, first_query + q));

    softmax<SLICE> own[GROUP];
    for (int start = first; start < end; start += TEAMS) {
        const int token = start + threadIdx.x / TEAM;
        const size_t row = row_of(d, sequence, kv_head, min(token, end - 1));
        const struct slice key = unpack(*slice_in(d.keys, row));
        const struct slice value = unpack(*slice_in(d.values, row));
#pragma unroll
        for (int q = 0; q < GROUP; q++) {
            const float score = score_of(queries[q], key);
            own[q].add_token(token < end ? score : -INFINITY, value.at);
        }
    }

    __shared__ struct partial teams[GROUP][TEAMS];
#pragma unroll
    for (int q = 0; q < GROUP; q++)
        store(partials_of(d, first_query + q, CHUNK) + blockIdx.y, merge_teams(teams[q], own[q]));
}

size_t grouped_scratch_bytes(struct decode d)
{
    return partials_bytes(d, CHUNK);
}

/* Eight heads would take twice the registers, so they go as two groups of four. */
void attend_grouped(struct decode d)
{
    const int group = min(d.heads / d.kv_heads, 4);
    const dim3 grid(d.heads / group, pieces(d.longest, CHUNK), d.sequences);
    if (group == 1)
        grouped_kernel<1><<<grid, THREADS>>>(d);
    else if (group == 2)
        grouped_kernel<2><<<grid, THREADS>>>(d);
    else
        grouped_kernel<4><<<grid, THREADS>>>(d);
    merge_chunks(d, CHUNK);
}
