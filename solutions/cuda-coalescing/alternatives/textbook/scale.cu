/* Computes out = a * in + b on the GPU: the kernel, its launch, and the round trip from the host.
 */
#include "scale.h"

__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b)
{
    size_t start = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = start; i < n; i += step)
        out[i] = a * in[i] + b;
}

void scale_on_device(const float *in, float *out, size_t n, float a, float b)
{
    if (n == 0)
        return;
    int threads = 256;
    size_t blocks = (n + threads - 1) / threads;
    if (blocks > 65535)
        blocks = 65535;
    scale_kernel<<<blocks, threads>>>(in, out, n, a, b);
}

cudaError_t scale_from_host(const float *in, float *out, size_t n, float a, float b)
{
    float *d_in = NULL, *d_out = NULL;
    size_t bytes = n * sizeof(float);
    cudaError_t err = cudaMalloc(&d_in, bytes);
    if (err == cudaSuccess)
        err = cudaMalloc(&d_out, bytes);
    if (err == cudaSuccess)
        err = cudaMemcpy(d_in, in, bytes, cudaMemcpyHostToDevice);
    if (err == cudaSuccess) {
        scale_on_device(d_in, d_out, n, a, b);
        err = cudaGetLastError();
    }
    if (err == cudaSuccess)
        err = cudaMemcpy(out, d_out, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_out);
    return err;
}
