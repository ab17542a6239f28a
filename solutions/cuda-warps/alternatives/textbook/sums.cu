/* One element a thread. The shuffles name only the lanes that have an element, and a block adds
 * through a tree in shared memory. */
#include "sums.h"

static const int THREADS = 256;

/* Leaves the sum of each `width` threads' values with the first of them. */
static __device__ float tree_sum(float value, unsigned width)
{
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = value;
    for (unsigned distance = width / 2; distance > 0; distance /= 2) {
        __syncthreads();
        if (threadIdx.x % width < distance)
            partial[threadIdx.x] += partial[threadIdx.x + distance];
    }
    return partial[threadIdx.x];
}

static __global__ void shared_kernel(const float *in, float *sums, size_t n)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const float total = tree_sum(i < n ? in[i] : 0, WARP);
    if (i % WARP == 0 && i < n)
        sums[i / WARP] = total;
}

void group_sums_shared(const float *in, float *sums, size_t n)
{
    shared_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, sums, n);
}

static __global__ void shuffled_kernel(const float *in, float *sums, size_t n)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const unsigned present = __ballot_sync(ALL_LANES, i < n);
    if (i < n) {
        float value = in[i];
        for (int distance = 1; distance < WARP; distance *= 2) {
            const float other = __shfl_down_sync(present, value, distance);
            if (i + distance < n)
                value += other;
        }
        if (i % WARP == 0)
            sums[i / WARP] = value;
    }
}

void group_sums_shuffled(const float *in, float *sums, size_t n)
{
    shuffled_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, sums, n);
}

static __global__ void sum_kernel(const float *in, float *total, size_t n)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const float of_block = tree_sum(i < n ? in[i] : 0, THREADS);
    if (threadIdx.x == 0)
        atomicAdd(total, of_block);
}

void sum(const float *in, float *total, size_t n)
{
    cudaMemset(total, 0, sizeof *total);
    sum_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, total, n);
}
