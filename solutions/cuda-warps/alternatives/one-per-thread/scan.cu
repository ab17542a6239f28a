/* A thread for each element of a tile, and a whole scan that calls itself on the totals. */
#include "scan.h"

static __device__ int warp_scan(int value)
{
    const int lane = threadIdx.x % WARP;
    for (int distance = 1; distance < WARP; distance *= 2) {
        const int below = __shfl_up_sync(ALL_LANES, value, distance);
        if (lane >= distance)
            value += below;
    }
    return value;
}

static __global__ void tiles_kernel(const int *in, int *out, int *totals, size_t n)
{
    __shared__ int of_warp[WARP];
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    const int value = i < n ? in[i] : 0;
    int through = warp_scan(value);
    if (lane == WARP - 1)
        of_warp[warp] = through;
    __syncthreads();
    if (warp == 0)
        of_warp[lane] = warp_scan(of_warp[lane]);
    __syncthreads();
    if (warp > 0)
        through += of_warp[warp - 1];
    if (i < n)
        out[i] = through - value;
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
    const size_t i = (size_t)blockIdx.x * TILE + threadIdx.x;
    if (i < n)
        out[i] += before[blockIdx.x];
}

void scan(const int *in, int *out, size_t n, void *scratch)
{
    const unsigned tiles = blocks_for(n, TILE);
    int *totals = (int *)scratch, *before = totals + tiles;
    scan_tiles(in, out, totals, n);
    if (tiles == 1)
        return;
    scan(totals, before, tiles, before + tiles);
    add_kernel<<<tiles, TILE>>>(out, before, n);
}
