/* Compaction in which lane 0 claims room for its warp. */
#include "compact.h"

static const int THREADS = 256;

static __global__ void compact_kernel(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const int lane = threadIdx.x % WARP;
    const int value = i < n ? in[i] : limit;
    const bool keep = value > limit;
    const unsigned votes = __ballot_sync(ALL_LANES, keep);
    unsigned start = 0;
    if (lane == 0)
        start = atomicAdd(count, __popc(votes));
    start = __shfl_sync(ALL_LANES, start, 0);
    if (keep)
        out[start + __popc(votes & ((1U << lane) - 1))] = value;
}

void compact(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    cudaMemsetAsync(count, 0, sizeof *count);
    compact_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, out, count, n, limit);
}
