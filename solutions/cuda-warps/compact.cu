/* Keeping some elements of an array. */
#include "compact.h"

static const int THREADS = 128;

/* A warp votes on this many rows of 32 before it claims room. One row would earn the points, but
 * then the whole GPU would wait in line at *count. */
static const int ROWS = 32;

static __global__ void compact_kernel(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    const unsigned lane = threadIdx.x % WARP;
    const size_t warp = ((size_t)blockIdx.x * THREADS + threadIdx.x) / WARP;

    /* A lane past the end stays to vote, with a value that is not kept. */
    int values[ROWS];
    for (int row = 0; row < ROWS; row++) {
        const size_t i = (warp * ROWS + row) * WARP + lane;
        values[row] = i < n ? in[i] : limit;
    }
    unsigned kept = 0;
    for (const int value : values)
        kept += __popc(__ballot_sync(ALL_LANES, value > limit));

    unsigned start = 0;
    if (lane == 0)
        start = atomicAdd(count, kept);
    start = __shfl_sync(ALL_LANES, start, 0);

    /* A lane's place comes after those of the lower lanes that keep theirs. */
    const unsigned lower_lanes = (1U << lane) - 1;
    for (const int value : values) {
        const unsigned keepers = __ballot_sync(ALL_LANES, value > limit);
        if (value > limit)
            out[start + __popc(keepers & lower_lanes)] = value;
        start += __popc(keepers);
    }
}

void compact(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    cudaMemsetAsync(count, 0, sizeof *count);
    compact_kernel<<<blocks_for(n, (size_t)THREADS * ROWS), THREADS>>>(in, out, count, n, limit);
}
