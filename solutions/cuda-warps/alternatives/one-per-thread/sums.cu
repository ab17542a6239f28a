/* Sums with one element a thread, passed down the warp. */
#include "sums.h"

static const int THREADS = 256;

static __global__ void shared_kernel(const float *in, float *sums, size_t n)
{
    __shared__ float partial[THREADS];
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const int lane = threadIdx.x % WARP;
    partial[threadIdx.x] = i < n ? in[i] : 0;
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        __syncwarp();
        if (lane < distance)
            partial[threadIdx.x] += partial[threadIdx.x + distance];
    }
    if (lane == 0 && i < n)
        sums[i / WARP] = partial[threadIdx.x];
}

void group_sums_shared(const float *in, float *sums, size_t n)
{
    shared_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, sums, n);
}

static __device__ float warp_sum(float value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(ALL_LANES, value, distance);
    return value;
}

static __global__ void shuffled_kernel(const float *in, float *sums, size_t n)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const float group = warp_sum(i < n ? in[i] : 0);
    if (threadIdx.x % WARP == 0 && i < n)
        sums[i / WARP] = group;
}

void group_sums_shuffled(const float *in, float *sums, size_t n)
{
    shuffled_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, sums, n);
}

static __global__ void sum_kernel(const float *in, float *total, size_t n)
{
    __shared__ float of_warp[THREADS / WARP];
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    float value = warp_sum(i < n ? in[i] : 0);
    if (lane == 0)
        of_warp[warp] = value;
    __syncthreads();
    if (warp == 0) {
        value = warp_sum(lane < THREADS / WARP ? of_warp[lane] : 0);
        if (lane == 0)
            atomicAdd(total, value);
    }
}

void sum(const float *in, float *total, size_t n)
{
    cudaMemsetAsync(total, 0, sizeof *total);
    sum_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, total, n);
}
