/* One element a thread. The whole scan has three steps: scan the tiles, scan their totals, add. */
#include "scan.h"

static __device__ int inclusive_scan(int value)
{
    for (unsigned distance = 1; distance < WARP; distance *= 2) {
        const int below = __shfl_up_sync(ALL_LANES, value, distance);
        value += threadIdx.x % WARP >= distance ? below : 0;
    }
    return value;
}

static __global__ void tiles_kernel(const int *in, int *out, int *totals, size_t n)
{
    __shared__ int of_warp[WARP];
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    const unsigned warp = threadIdx.x / WARP;
    const int own = i < n ? in[i] : 0;
    int through = inclusive_scan(own);
    if (threadIdx.x % WARP == WARP - 1)
        of_warp[warp] = through;
    __syncthreads();
    if (warp == 0)
        of_warp[threadIdx.x] = inclusive_scan(of_warp[threadIdx.x]);
    __syncthreads();
    if (warp > 0)
        through += of_warp[warp - 1];
    if (i < n)
        out[i] = through - own;
    if (threadIdx.x == TILE - 1)
        totals[blockIdx.x] = through;
}

void scan_tiles(const int *in, int *out, int *totals, size_t n)
{
    if (n > 0)
        tiles_kernel<<<blocks_for(n, TILE), TILE>>>(in, out, totals, n);
}

static __global__ void add_kernel(int *out, const int *before, size_t n)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] += before[i / TILE];
}

void scan(const int *in, int *out, size_t n, void *scratch)
{
    const size_t tiles = blocks_for(n, TILE);
    int *totals = (int *)scratch;
    int *before = totals + tiles;
    scan_tiles(in, out, totals, n);
    if (tiles == 1)
        return;
    scan(totals, before, tiles, before + tiles);
    add_kernel<<<blocks_for(n, 256), 256>>>(out, before, n);
}
