/* Sums over a warp, and over a whole array. */
#include "sums.h"

static const int THREADS = 256;

static __global__ void shared_kernel(const float *in, float *sums, size_t n)
{
    __shared__ float partial[THREADS];
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const int lane = threadIdx.x % WARP;
    partial[threadIdx.x] = i < n ? in[i] : 0;
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
        /* Each round reads what other lanes wrote in the last. Within a round, the half that is
         * written is not read by others, so once a round is enough. */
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

/* All 32 lanes must call it. Only lane 0 gets the sum. */
static __device__ float warp_sum(float value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(ALL_LANES, value, distance);
    return value;
}

/* A lane past the end stays, and brings a 0, so that every shuffle has a lane to read. */
static __global__ void shuffled_kernel(const float *in, float *sums, size_t n)
{
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    const float total = warp_sum(i < n ? in[i] : 0);
    if (threadIdx.x % WARP == 0 && i < n)
        sums[i / WARP] = total;
}

void group_sums_shuffled(const float *in, float *sums, size_t n)
{
    shuffled_kernel<<<blocks_for(n, THREADS), THREADS>>>(in, sums, n);
}

static const int SUM_THREADS = 512;
static const int QUADS = 4; /* For each thread. A quad is four neighbouring floats. */
static const int BLOCK_FLOATS = SUM_THREADS * QUADS * 4;

/* All of the block's threads must call it. Only thread 0 gets the sum. */
static __device__ float block_sum(float value)
{
    __shared__ float of_warp[SUM_THREADS / WARP];
    value = warp_sum(value);
    if (threadIdx.x % WARP == 0)
        of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    if (threadIdx.x < WARP)
        value = warp_sum(threadIdx.x < SUM_THREADS / WARP ? of_warp[threadIdx.x] : 0);
    return value;
}

/* Floats past the end count as 0. */
static __device__ float4 load_quad(const float *in, size_t i, size_t n)
{
    if (i + 4 <= n)
        return *(const float4 *)(in + i);
    return make_float4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0, 0);
}

/* An add in a thread's own registers is the cheapest of all, so most of them happen there. And all
 * of a thread's loads start before it waits for one, which keeps the memory busy. */
static __global__ void sum_kernel(const float *in, float *total, size_t n)
{
    const size_t first = (size_t)blockIdx.x * BLOCK_FLOATS + (size_t)threadIdx.x * 4;
    float4 quads[QUADS];
    for (size_t step = 0; step < QUADS; step++)
        quads[step] = load_quad(in, first + step * SUM_THREADS * 4, n);
    float own = 0;
    for (const float4 &quad : quads)
        own += (quad.x + quad.y) + (quad.z + quad.w);

    const float of_block = block_sum(own);
    if (threadIdx.x == 0)
        atomicAdd(total, of_block);
}

void sum(const float *in, float *total, size_t n)
{
    /* No block could do this, since another might already have added its part. */
    cudaMemsetAsync(total, 0, sizeof *total);
    sum_kernel<<<blocks_for(n, BLOCK_FLOATS), SUM_THREADS>>>(in, total, n);
}
