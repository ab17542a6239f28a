/* One element a thread. After the vote, only the lanes that keep theirs go on. */
#include "compact.h"

static __global__ void compact_kernel(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const bool keeps = i < n && in[i] > limit;
    const unsigned keepers = __ballot_sync(ALL_LANES, keeps);
    if (keeps) {
        const int rank = __popc(keepers & ((1U << threadIdx.x % WARP) - 1));
        const unsigned start = rank == 0 ? atomicAdd(count, __popc(keepers)) : 0;
        out[__shfl_sync(keepers, start, __ffs((int)keepers) - 1) + rank] = in[i];
    }
}

void compact(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    cudaMemset(count, 0, sizeof *count);
    compact_kernel<<<blocks_for(n, 256), 256>>>(in, out, count, n, limit);
}
