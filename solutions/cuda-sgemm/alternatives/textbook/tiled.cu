/* Tiles of 16, with the last one cut short rather than filled with zeroes. */
#include "sgemm.h"

static const int TILE = 16;

static __global__ void tiled_kernel(struct gemm g)
{
    __shared__ float a[TILE][TILE];
    __shared__ float b[TILE][TILE];
    const int row = blockIdx.y * TILE + threadIdx.y;
    const int column = blockIdx.x * TILE + threadIdx.x;
    const bool inside = row < g.m && column < g.n;
    float sum = 0;
    for (int start = 0; start < g.k; start += TILE) {
        const int depth = min(TILE, g.k - start);
        __syncthreads();
        if (row < g.m && threadIdx.x < depth)
            a[threadIdx.y][threadIdx.x] = g.a[row * g.k + start + threadIdx.x];
        if (column < g.n && threadIdx.y < depth)
            b[threadIdx.y][threadIdx.x] = g.b[(start + threadIdx.y) * g.n + column];
        __syncthreads();
        for (int step = 0; inside && step < depth; step++)
            sum += a[threadIdx.y][step] * b[step][threadIdx.x];
    }
    if (inside && g.beta == 0)
        g.c[row * g.n + column] = g.alpha * sum;
    else if (inside)
        g.c[row * g.n + column] = g.alpha * sum + g.beta * g.c[row * g.n + column];
}

void sgemm_tiled(struct gemm g)
{
    if (g.m > 0 && g.n > 0)
        tiled_kernel<<<dim3(pieces(g.n, TILE), pieces(g.m, TILE)), dim3(TILE, TILE)>>>(g);
}
