/* d = a * b + c in one kernel. */
#include "fused.h"

static const unsigned BLOCK = 256;

/* The product stays in a register. A thread's three loads do not depend on each other, so they are
 * in flight together, and one element a thread is enough to keep the memory busy. */
static __global__ void fused_kernel(struct job job)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < job.n)
        job.d[i] = job.a[i] * job.b[i] + job.c[i];
}

cudaError_t fused_launch(struct job job, cudaStream_t stream)
{
    if (job.n == 0)
        return cudaSuccess; /* A grid of no blocks is an error. */
    fused_kernel<<<(job.n - 1) / BLOCK + 1, BLOCK, 0, stream>>>(job);
    return cudaGetLastError();
}
