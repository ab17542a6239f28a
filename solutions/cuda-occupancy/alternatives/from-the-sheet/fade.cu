/* Task 1. Times the fade kernel with several blocks, and passes over launches that fail. */
#include "fade.h"

static __global__ void fade(float *out, const float *in, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        out[y * width + x] = 0.5F * in[y * width + x];
}

static cudaError_t time_between(cudaEvent_t start, cudaEvent_t end, float *out, const float *in,
                                int width, int height, int side, float *milliseconds)
{
    const dim3 block(side, side);
    const dim3 grid((width + side - 1) / side, (height + side - 1) / side);

    /* The first launch also pays for loading the kernel, so the second is the one to time. */
    fade<<<grid, block>>>(out, in, width, height);
    cudaEventRecord(start);
    fade<<<grid, block>>>(out, in, width, height);
    cudaEventRecord(end);

    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess)
        return error;
    error = cudaEventSynchronize(end);
    return error != cudaSuccess ? error : cudaEventElapsedTime(milliseconds, start, end);
}

cudaError_t fade_timed(float *out, const float *in, int width, int height, int side,
                       float *milliseconds)
{
    cudaEvent_t start;
    cudaEvent_t end;
    cudaError_t error = cudaEventCreate(&start);
    if (error != cudaSuccess)
        return error;
    error = cudaEventCreate(&end);
    if (error == cudaSuccess) {
        error = time_between(start, end, out, in, width, height, side, milliseconds);
        cudaEventDestroy(end);
    }
    cudaEventDestroy(start);
    return error;
}

int fade_fastest_side(float *out, const float *in, int width, int height, const int *sides,
                      int count)
{
    int fastest = 0;
    float least = 0;
    for (int i = 0; i < count; i++) {
        float milliseconds = 0;
        if (fade_timed(out, in, width, height, sides[i], &milliseconds) != cudaSuccess)
            continue;
        if (fastest == 0 || milliseconds < least) {
            fastest = sides[i];
            least = milliseconds;
        }
    }
    return fastest;
}
