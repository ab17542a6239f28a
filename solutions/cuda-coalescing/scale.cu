/* A first kernel, and the host code that goes with it. */
#include "scale.h"

static const int BLOCK = 256;
static const size_t MAX_BLOCKS = 1 << 30;

/* A load takes hundreds of cycles, so each thread starts several before it uses the first. With one
 * at a time, too few bytes are in flight to keep the memory busy. */
static const int BATCH = 4;

__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b)
{
    const size_t span = (size_t)blockDim.x * BATCH;
    for (size_t first = blockIdx.x * span + threadIdx.x; first < n; first += gridDim.x * span) {
        float values[BATCH];
        for (size_t step = 0, i = first; step < BATCH; step++, i += blockDim.x)
            values[step] = i < n ? in[i] : 0;
        for (size_t step = 0, i = first; step < BATCH; step++, i += blockDim.x)
            if (i < n)
                out[i] = a * values[step] + b;
    }
}

void scale_on_device(const float *in, float *out, size_t n, float a, float b)
{
    if (n == 0)
        return; /* A grid of no blocks is an error. */
    const size_t blocks = (n - 1) / BLOCK / BATCH + 1;
    scale_kernel<<<min(blocks, MAX_BLOCKS), BLOCK>>>(in, out, n, a, b);
}

cudaError_t scale_from_host(const float *in, float *out, size_t n, float a, float b)
{
    const size_t bytes = n * sizeof(float);
    float *device_in = NULL;
    float *device_out = NULL;
    cudaError_t error = cudaMalloc(&device_in, bytes);
    if (error == cudaSuccess)
        error = cudaMalloc(&device_out, bytes);
    if (error == cudaSuccess)
        error = cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice);
    if (error == cudaSuccess) {
        scale_on_device(device_in, device_out, n, a, b);
        error = cudaGetLastError();
    }
    /* The copy waits for the kernel, and reports any error that arose while it ran. */
    if (error == cudaSuccess)
        error = cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device_in);
    cudaFree(device_out);
    return error;
}
