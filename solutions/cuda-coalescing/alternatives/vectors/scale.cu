/* Four floats at a time where the arrays allow it, on a grid that just fills the GPU, with one
 * allocation. */
#include "scale.h"

#include <cooperative_groups.h>
#include <cuda/cmath>
#include <stdint.h>

namespace cg = cooperative_groups;

#define TRY(call)                                                                                  \
    if ((error = (call)) != cudaSuccess)                                                           \
    goto done

static __device__ float4 scale4(float4 v, float a, float b)
{
    return make_float4(fmaf(a, v.x, b), fmaf(a, v.y, b), fmaf(a, v.z, b), fmaf(a, v.w, b));
}

__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b)
{
    const cg::grid_group grid = cg::this_grid();
    const size_t id = grid.thread_rank();
    const size_t threads = grid.size();
    const size_t vectors = ((uintptr_t)in | (uintptr_t)out) % sizeof(float4) == 0 ? n / 4 : 0;
    for (size_t i = id; i < vectors; i += threads)
        ((float4 *)out)[i] = scale4(((const float4 *)in)[i], a, b);
    for (size_t i = 4 * vectors + id; i < n; i += threads)
        out[i] = fmaf(a, __ldg(in + i), b);
}

void scale_on_device(const float *in, float *out, size_t n, float a, float b)
{
    int blocks = 1;
    int threads = 256;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, scale_kernel, 0, 512);
    const size_t needed = cuda::ceil_div(n, 4 * threads);
    if (n > 0)
        scale_kernel<<<min(needed, (size_t)blocks), threads>>>(in, out, n, a, b);
}

cudaError_t scale_from_host(const float *in, float *out, size_t n, float a, float b)
{
    cudaError_t error = cudaSuccess;
    float *both = NULL;
    TRY(cudaMalloc((void **)&both, 2 * n * sizeof(float)));
    TRY(cudaMemcpy(both, in, n * sizeof(float), cudaMemcpyDefault));
    scale_on_device(both, both + n, n, a, b);
    TRY(cudaPeekAtLastError());
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpy(out, both + n, n * sizeof(float), cudaMemcpyDefault));
done:
    cudaFree(both);
    return error;
}
