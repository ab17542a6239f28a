/* Tiles of 32 by 32, filled with zeroes beyond the edges. */
#include "sgemm.h"

#define T 32

static __global__ void tiled(struct gemm g)
{
    __shared__ float as[T][T];
    __shared__ float bs[T][T];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * T + ty;
    int col = blockIdx.x * T + tx;
    float sum = 0;
    for (int k0 = 0; k0 < g.k; k0 += T) {
        as[ty][tx] = row < g.m && k0 + tx < g.k ? g.a[row * g.k + k0 + tx] : 0;
        bs[ty][tx] = col < g.n && k0 + ty < g.k ? g.b[(k0 + ty) * g.n + col] : 0;
        __syncthreads();
        for (int i = 0; i < T; i++)
            sum += as[ty][i] * bs[i][tx];
        __syncthreads();
    }
    if (row < g.m && col < g.n) {
        float *out = &g.c[row * g.n + col];
        *out = g.beta == 0 ? g.alpha * sum : g.alpha * sum + g.beta * *out;
    }
}

void sgemm_tiled(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    tiled<<<dim3(pieces(g.n, T), pieces(g.m, T)), dim3(T, T)>>>(g);
}
