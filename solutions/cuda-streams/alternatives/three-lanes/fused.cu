/* A grid-stride loop, with float4 where all four arrays allow it. */
#include "fused.h"

#include <stdint.h>

static __global__ void fused_kernel(const float *a, const float *b, const float *c, float *d,
                                    size_t quads, size_t n)
{
    const size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < quads; i += stride) {
        const float4 x = ((const float4 *)a)[i];
        const float4 y = ((const float4 *)b)[i];
        const float4 z = ((const float4 *)c)[i];
        ((float4 *)d)[i] = make_float4(fmaf(x.x, y.x, z.x), fmaf(x.y, y.y, z.y),
                                       fmaf(x.z, y.z, z.z), fmaf(x.w, y.w, z.w));
    }
    for (size_t i = 4 * quads + first; i < n; i += stride)
        d[i] = fmaf(a[i], b[i], c[i]);
}

cudaError_t fused_launch(struct job job, cudaStream_t stream)
{
    const uintptr_t bits =
        (uintptr_t)job.a | (uintptr_t)job.b | (uintptr_t)job.c | (uintptr_t)job.d;
    const size_t quads = bits % sizeof(float4) == 0 ? job.n / 4 : 0;
    fused_kernel<<<job.n / 1024 + 1, 128, 0, stream>>>(job.a, job.b, job.c, job.d, quads, job.n);
    return cudaGetLastError();
}
