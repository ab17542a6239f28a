/* d = a * b + c in one kernel, with a thread for each element. */
#include "fused.h"

__global__ void fused_kernel(struct job job)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < job.n)
        job.d[i] = job.a[i] * job.b[i] + job.c[i];
}

cudaError_t fused_launch(struct job job, cudaStream_t stream)
{
    if (job.n == 0)
        return cudaSuccess;
    fused_kernel<<<(job.n + 255) / 256, 256, 0, stream>>>(job);
    return cudaGetLastError();
}
