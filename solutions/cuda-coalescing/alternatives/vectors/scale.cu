/* Four floats at a time where the arrays allow it, on a grid of a fixed size, with one allocation.
 */
#include "scale.h"

#include <stdint.h>

#define TRY(call)                                                                                  \
    if ((error = (call)) != cudaSuccess)                                                           \
    goto done

static __device__ float4 scale4(float4 v, float a, float b)
{
    return make_float4(fmaf(a, v.x, b), fmaf(a, v.y, b), fmaf(a, v.z, b), fmaf(a, v.w, b));
}

__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b)
{
    const size_t id = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t threads = (size_t)gridDim.x * blockDim.x;
    const size_t vectors = ((uintptr_t)in | (uintptr_t)out) % sizeof(float4) == 0 ? n / 4 : 0;
    for (size_t i = id; i < vectors; i += threads)
        ((float4 *)out)[i] = scale4(((const float4 *)in)[i], a, b);
    for (size_t i = 4 * vectors + id; i < n; i += threads)
        out[i] = fmaf(a, __ldg(in + i), b);
}

void scale_on_device(const float *in, float *out, size_t n, float a, float b)
{
    int processors = 1;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    scale_kernel<<<2 * processors, 512>>>(in, out, n, a, b);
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
