/* A thread block for each chunk of a sequence, and a second kernel to merge their results. */
#include "softmax.h"

static const int CHUNK = 256;

static __global__ void split_kernel(struct decode d)
{
    const int head = blockIdx.x;
    const int first = blockIdx.y * CHUNK;
    const int sequence = blockIdx.z;
    const int end = min(first + CHUNK, d.lengths[sequence]);
    if (first >= end)
        return;
    const softmax<SLICE> own = attend_to(d, sequence, head, first, end);
    __shared__ struct partial teams[TEAMS];
    store(partials_of(d, sequence * d.heads + head, CHUNK) + blockIdx.y, merge_teams(teams, own));
}

static __global__ void merge_kernel(struct decode d, int chunk)
{
    const int query = blockIdx.x;
    /* Nothing was written for the chunks past this sequence's end. */
    const int count = pieces(d.lengths[query / d.heads], chunk);
    finish(d, query, merge(partials_of(d, query, chunk), count));
}

void merge_chunks(struct decode d, int chunk)
{
    merge_kernel<<<d.sequences * d.heads, THREADS>>>(d, chunk);
}

size_t split_scratch_bytes(struct decode d)
{
    return partials_bytes(d, CHUNK);
}

void attend_split(struct decode d)
{
    split_kernel<<<dim3(d.heads, pieces(d.longest, CHUNK), d.sequences), THREADS>>>(d);
    merge_chunks(d, CHUNK);
}
