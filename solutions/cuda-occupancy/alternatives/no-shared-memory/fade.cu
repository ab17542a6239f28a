/* A tuner that refuses oversized blocks itself, asks after every launch, and times several. */
#include "fade.h"

#include <math.h>

static __global__ void fade(float *out, const float *in, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = in[y * width + x] / 2;
}

struct event {
    cudaEvent_t handle = nullptr;
    cudaError_t record()
    {
        const cudaError_t error = cudaEventCreate(&handle);
        return error != cudaSuccess ? error : cudaEventRecord(handle);
    }
    ~event()
    {
        if (handle)
            cudaEventDestroy(handle);
    }
};

cudaError_t fade_timed(float *out, const float *in, int width, int height, int side,
                       float *milliseconds)
{
    if (side > 32)
        return cudaErrorInvalidConfiguration;
    const int runs = 3;
    const dim3 grid((width - 1) / side + 1, (height - 1) / side + 1);
    event start;
    event end;
    cudaError_t error = start.record();
    for (int run = 0; run < runs && error == cudaSuccess; run++) {
        fade<<<grid, dim3(side, side)>>>(out, in, width, height);
        error = cudaGetLastError();
    }
    float total = 0;
    if (error == cudaSuccess)
        error = end.record();
    if (error == cudaSuccess)
        error = cudaDeviceSynchronize();
    if (error == cudaSuccess)
        error = cudaEventElapsedTime(&total, start.handle, end.handle);
    if (error == cudaSuccess)
        *milliseconds = total / runs;
    return error;
}

int fade_fastest_side(float *out, const float *in, int width, int height, const int *sides,
                      int count)
{
    int fastest = 0;
    float least = INFINITY;
    for (int i = count - 1; i >= 0; i--) {
        float milliseconds = INFINITY;
        fade_timed(out, in, width, height, sides[i], &milliseconds);
        if (milliseconds < least) {
            fastest = sides[i];
            least = milliseconds;
        }
    }
    return fastest;
}
