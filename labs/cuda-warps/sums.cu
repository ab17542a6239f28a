/* Sums over a warp, and over a whole array. */
#include "sums.h"

static const int THREADS = 256;

static __global__ void shared_kernel(const float *in, float *sums, size_t n)
{
    /* TODO(task 2): this trusts the lanes of a warp to move in step. Fix it. */
    __shared__ float partial[THREADS];
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const int lane = threadIdx.x % WARP;
    partial[threadIdx.x] = i < n ? in[i] : 0;
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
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

void group_sums_shuffled(const float *in, float *sums, size_t n)
{
    /* TODO(task 2): the same sums, passed from lane to lane with shuffles. */
    (void)in, (void)sums, (void)n;
}

void sum(const float *in, float *total, size_t n)
{
    /* TODO(task 3): add within each warp, then within each block, and only then atomically. */
    (void)in, (void)total, (void)n;
}
