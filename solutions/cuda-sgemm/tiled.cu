/* A block for each tile of C. It loads each float once, and 32 of its threads use it. */
#include "sgemm.h"

static const int TILE = 32;

static __global__ void tiled_kernel(struct gemm g)
{
    __shared__ float a[TILE][TILE];
    __shared__ float b[TILE][TILE];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int row = blockIdx.y * TILE + y;
    const int column = blockIdx.x * TILE + x;

    /* A thread outside C stays, since it loads for others. Zeroes add nothing to a sum. */
    float sum = 0;
    for (int start = 0; start < g.k; start += TILE) {
        a[y][x] = row < g.m && start + x < g.k ? g.a[row * g.k + start + x] : 0;
        b[y][x] = start + y < g.k && column < g.n ? g.b[(start + y) * g.n + column] : 0;
        __syncthreads();
        for (int step = 0; step < TILE; step++)
            sum += a[y][step] * b[step][x];
        /* Or a fast warp would load the next tiles over those that a slow one still reads. */
        __syncthreads();
    }
    if (row < g.m && column < g.n) {
        float *c = &g.c[row * g.n + column];
        *c = g.alpha * sum + (g.beta == 0 ? 0 : g.beta * *c);
    }
}

void sgemm_tiled(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    tiled_kernel<<<dim3(pieces(g.n, TILE), pieces(g.m, TILE)), dim3(TILE, TILE)>>>(g);
}
