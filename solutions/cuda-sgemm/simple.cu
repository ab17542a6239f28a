/* A thread for each element of C, straight from global memory. */
#include "sgemm.h"

static const int WARP = 32;
static const int WARPS = 8;

static __device__ void compute_element(struct gemm g, int row, int column)
{
    if (row >= g.m || column >= g.n)
        return;
    float sum = 0;
    for (int step = 0; step < g.k; step++)
        sum += g.a[row * g.k + step] * g.b[step * g.n + column];
    /* Multiplying by 0 would not do, since 0 * NaN is NaN. */
    float *c = &g.c[row * g.n + column];
    *c = g.alpha * sum + (g.beta == 0 ? 0 : g.beta * *c);
}

/* A warp goes down a column of C, so its lanes read 32 different rows of A. */
static __global__ void naive_kernel(struct gemm g)
{
    compute_element(g, blockIdx.x * WARP + threadIdx.x, blockIdx.y * WARPS + threadIdx.y);
}

void sgemm_naive(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    naive_kernel<<<dim3(pieces(g.m, WARP), pieces(g.n, WARPS)), dim3(WARP, WARPS)>>>(g);
}

/* A warp goes along a row of C, so its lanes share one float of A and read neighbours in B. */
static __global__ void coalesced_kernel(struct gemm g)
{
    compute_element(g, blockIdx.y * WARPS + threadIdx.y, blockIdx.x * WARP + threadIdx.x);
}

void sgemm_coalesced(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    coalesced_kernel<<<dim3(pieces(g.n, WARP), pieces(g.m, WARPS)), dim3(WARP, WARPS)>>>(g);
}
