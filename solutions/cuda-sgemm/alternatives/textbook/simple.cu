/* A flat grid in which each thread takes every so many elements, after C has been scaled apart. */
#include "sgemm.h"

static const int THREADS = 128;
static const int EACH = 4;

static __global__ void scale_kernel(float *c, int count, float beta)
{
    const int i = blockIdx.x * THREADS + threadIdx.x;
    if (i < count)
        c[i] = beta == 0 ? 0 : beta * c[i];
}

static __global__ void add_kernel(struct gemm g, bool along_rows)
{
    for (int i = blockIdx.x * THREADS + threadIdx.x; i < g.m * g.n; i += gridDim.x * THREADS) {
        const int row = along_rows ? i / g.n : i % g.m;
        const int column = along_rows ? i % g.n : i / g.m;
        float sum = 0;
        for (int step = 0; step < g.k; step++)
            sum += g.alpha * g.a[row * g.k + step] * g.b[step * g.n + column];
        g.c[row * g.n + column] += sum;
    }
}

static void launch(struct gemm g, bool along_rows)
{
    const int count = g.m * g.n;
    if (count == 0)
        return;
    scale_kernel<<<pieces(count, THREADS), THREADS>>>(g.c, count, g.beta);
    add_kernel<<<pieces(count, THREADS * EACH), THREADS>>>(g, along_rows);
    cudaDeviceSynchronize();
}

void sgemm_naive(struct gemm g)
{
    launch(g, false);
}

void sgemm_coalesced(struct gemm g)
{
    launch(g, true);
}
