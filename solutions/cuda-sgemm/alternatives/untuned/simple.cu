/* One kernel for both tasks, with a flag that says which way the threads lie. */
#include "sgemm.h"

static __global__ void multiply(struct gemm g, bool x_is_row)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int row = x_is_row ? x : y;
    int col = x_is_row ? y : x;
    if (row >= g.m || col >= g.n)
        return;
    float sum = 0;
    for (int i = 0; i < g.k; i++)
        sum += g.a[row * g.k + i] * g.b[i * g.n + col];
    float *out = &g.c[row * g.n + col];
    *out = g.beta == 0 ? g.alpha * sum : g.alpha * sum + g.beta * *out;
}

void sgemm_naive(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    multiply<<<dim3(pieces(g.m, 16), pieces(g.n, 16)), dim3(16, 16)>>>(g, true);
}

void sgemm_coalesced(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    multiply<<<dim3(pieces(g.n, 16), pieces(g.m, 16)), dim3(16, 16)>>>(g, false);
}
