/* The kernels that courses teach. All are right, so none may be flagged. */
#include "cases.h"

enum {
    COUNT = 1000,
    SUM = COUNT * (COUNT - 1) / 2,
    BLOCK = 128,
    BLOCKS = (COUNT + BLOCK - 1) / BLOCK,
    TILE = 8
};

__device__ int warp_sum(int value)
{
    for (int step = warpSize / 2; step > 0; step /= 2)
        value += __shfl_down_sync(ALL, value, step);
    return value;
}

__global__ void reduce_tree(int *out, const int *in)
{
    extern __shared__ int sums[];
    const unsigned self = threadIdx.x;
    sums[self] = global_index() < COUNT ? in[global_index()] : 0;
    __syncthreads();
    for (unsigned step = blockDim.x / 2; step >= 32; step /= 2) {
        if (self < step)
            sums[self] += sums[self + step];
        __syncthreads();
    }
    if (self < 32) {
        int sum = sums[self];
#pragma unroll
        for (int step = 16; step > 0; step /= 2) {
            sum += sums[self + step];
            __syncwarp();
            sums[self] = sum;
            __syncwarp();
        }
    }
    if (self == 0)
        atomicAdd(out, sums[0]);
}

__global__ void reduce_shuffle(int *out, const int *in)
{
    static __shared__ int sums[32];
    int sum = 0;
    for (int i = global_index(); i < COUNT; i += gridDim.x * blockDim.x)
        sum += __ldg(in + i);
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x < 32)
        sum = warp_sum(threadIdx.x < blockDim.x / 32 ? sums[threadIdx.x] : 0);
    if (threadIdx.x == 0)
        atomicAdd(out, sum);
}

__global__ void reduce_persistent(int *out, const int *in, int *next)
{
    __shared__ int start;
    for (;;) {
        if (threadIdx.x == 0)
            start = atomicAdd(next, (int)blockDim.x);
        __syncthreads();
        const int first = start;
        __syncthreads();
        if (first >= COUNT)
            break;
        const unsigned mask = __ballot_sync(ALL, first + threadIdx.x < COUNT);
        if (first + threadIdx.x >= COUNT)
            continue;
        const int sum = __reduce_add_sync(mask, in[first + threadIdx.x]);
        if (threadIdx.x % 32 == 0)
            atomicAdd(out, sum);
    }
}

CASE(reductions, 0)
{
    int *out = zeros(3), *in = counting(COUNT);
    reduce_tree<<<BLOCKS, BLOCK, BLOCK * sizeof(int)>>>(out, in);
    reduce_shuffle<<<3, BLOCK>>>(out + 1, in);
    reduce_persistent<<<3, BLOCK>>>(out + 2, in, zeros(1));
    for (int i = 0; i < 3; i++)
        assert(fetch(out, i) == SUM);
}

/* Blelloch's scan. It leaves the sums before each element in cells, and returns the total. */
__device__ int scan_block(int *cells)
{
    const int self = threadIdx.x;
    for (int step = 1; step < BLOCK; step *= 2) {
        __syncthreads();
        if (const int i = (self + 1) * 2 * step - 1; i < BLOCK)
            cells[i] += cells[i - step];
    }
    __syncthreads();
    const int total = cells[BLOCK - 1];
    __syncthreads();
    if (self == 0)
        cells[BLOCK - 1] = 0;
    for (int step = BLOCK / 2; step > 0; step /= 2) {
        __syncthreads();
        if (const int i = (self + 1) * 2 * step - 1; i < BLOCK) {
            const int left = cells[i - step];
            cells[i - step] = cells[i];
            cells[i] += left;
        }
    }
    __syncthreads();
    return total;
}

struct status {
    volatile int state; /* 1 once `own` is set, and 2 once `through` is. */
    int own, through;
};

__global__ void scan_looking_back(int *array, status *tiles, int *ticket)
{
    __shared__ int cells[BLOCK], tile, before;
    if (threadIdx.x == 0)
        tile = atomicAdd(ticket, 1);
    __syncthreads();
    const int i = tile * BLOCK + threadIdx.x;
    cells[threadIdx.x] = i < COUNT ? array[i] : 0;
    const int total = scan_block(cells);
    if (threadIdx.x == 0) {
        tiles[tile].own = total;
        __threadfence();
        tiles[tile].state = 1;
        before = 0;
        for (int other = tile - 1, state = 0; other >= 0 && state != 2; other--) {
            while ((state = tiles[other].state) == 0)
                __nanosleep(20);
            __threadfence();
            before += state == 2 ? tiles[other].through : tiles[other].own;
        }
        tiles[tile].through = before + total;
        __threadfence();
        tiles[tile].state = 2;
    }
    __syncthreads();
    if (i < COUNT)
        array[i] = before + cells[threadIdx.x];
}

CASE(scan, 0)
{
    int *array = counting(COUNT);
    scan_looking_back<<<BLOCKS, BLOCK>>>(array, zeros<status>(BLOCKS), zeros(1));
    assert(fetch(array, COUNT - 1) == SUM - (COUNT - 1));
}

__global__ void histogram(unsigned *bins, const unsigned char *bytes)
{
    __shared__ unsigned own[256];
    for (unsigned i = threadIdx.x; i < 256; i += blockDim.x)
        own[i] = 0;
    __syncthreads();
    for (int i = global_index(); i < COUNT / 4; i += gridDim.x * blockDim.x) {
        const uchar4 four = ((const uchar4 *)bytes)[i];
        const unsigned char each[] = {four.x, four.y, four.z, four.w};
        for (const unsigned char byte : each)
            atomicAdd(&own[byte], 1);
    }
    __syncthreads();
    for (unsigned i = threadIdx.x; i < 256; i += blockDim.x)
        atomicAdd(&bins[i], own[i]);
}

CASE(histogram_of_bytes, 0)
{
    unsigned *bins = zeros<unsigned>(256);
    histogram<<<2, 96>>>(bins, counting<unsigned char>(COUNT));
    assert(fetch(bins, 231) == 4 && fetch(bins, 232) == 3);
}

/* Each thread keeps a column of two results in registers. */
__global__ void multiply(float *c, const float *a, const float *b, int n)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE + 1];
    const int x = threadIdx.x, y = threadIdx.y * 2;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sums[2] = {};
    for (int start = 0; start < n; start += TILE) {
        for (int j = 0; j < 2; j++) {
            left[y + j][x] = row + j < n && start + x < n ? a[(row + j) * n + start + x] : 0;
            right[y + j][x] = start + y + j < n && column < n ? b[(start + y + j) * n + column] : 0;
        }
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            for (int j = 0; j < 2; j++)
                sums[j] = fmaf(left[y + j][k], right[k][x], sums[j]);
        __syncthreads();
    }
    for (int j = 0; j < 2 && row + j < n && column < n; j++)
        c[(row + j) * n + column] = sums[j];
}

CASE(matrix_product, 0)
{
    const int n = 19;
    float *a = counting<float>(n * n), *c = counting<float>(n * n), last = 0;
    multiply<<<dim3(3, 3), dim3(TILE, TILE / 2)>>>(c, a, a, n);
    for (int k = 0; k < n; k++)
        last += a[(n - 1) * n + k] * a[k * n + n - 1];
    assert(fetch(c, n * n - 1) == last);
}

__constant__ int weights[] = {1, 2, 3, 2, 1};

__global__ void stencil(int *out, const int *in)
{
    __shared__ int halo[BLOCK + 4];
    for (int j = threadIdx.x; j < BLOCK + 4; j += BLOCK)
        halo[j] = in[min(max((int)blockIdx.x * BLOCK + j - 2, 0), COUNT - 1)];
    __syncthreads();
    int sum = 0;
    for (int j = 0; j < 5; j++)
        sum += weights[j] * halo[threadIdx.x + j];
    if (global_index() < COUNT)
        out[global_index()] = sum;
}

CASE(stencil_with_halo, 0)
{
    int *out = fresh(COUNT);
    stencil<<<BLOCKS, BLOCK>>>(out, counting(COUNT));
    assert(fetch(out, BLOCK) == 9 * BLOCK);
}

__global__ void sort_downwards(int *array)
{
    const unsigned self = threadIdx.x;
    for (unsigned size = 2; size <= blockDim.x; size *= 2) {
        for (unsigned step = size / 2; step > 0; step /= 2) {
            const unsigned other = self ^ step;
            if (other > self && (array[self] < array[other]) == !(self & size)) {
                const int kept = array[self];
                array[self] = array[other];
                array[other] = kept;
            }
            __syncthreads();
        }
    }
}

CASE(bitonic_sort, 0)
{
    int *array = counting(BLOCK);
    sort_downwards<<<1, BLOCK>>>(array);
    for (int i = 0; i < BLOCK; i++)
        assert(fetch(array, i) == BLOCK - 1 - i);
}

__global__ void keep_thirds(int *out, int *count, int *leaders)
{
    if (global_index() >= COUNT || global_index() % 3 != 0)
        return;
    const unsigned active = __activemask(), lane = threadIdx.x % 32;
    const int leader = __ffs((int)active) - 1;
    int first = 0;
    if ((int)lane == leader) {
        first = atomicAdd(count, __popc(active));
        atomicAdd(leaders, 1);
    }
    out[__shfl_sync(active, first, leader) + __popc(active & ((1U << lane) - 1))] = global_index();
}

CASE(aggregated_atomics, 0)
{
    int *counts = zeros(2);
    keep_thirds<<<BLOCKS, BLOCK>>>(fresh(334), counts, counts + 1);
    assert(fetch(counts) == 334 && fetch(counts, 1) == 32);
}

__global__ void search(int *levels, int level)
{
    const int node = global_index();
    if (atomicAdd(&levels[node], 0) != level)
        return;
    for (int next = 2 * node; next < 2 * node + 3 && next < BLOCK; next++)
        atomicCAS(&levels[next], 0, level + 1);
}

CASE(breadth_first_search, 0)
{
    int *levels = zeros(BLOCK);
    cudaMemset(levels, 1, 1);
    for (int level = 1; level < 9; level++)
        search<<<4, BLOCK / 4>>>(levels, level);
    assert(fetch(levels, BLOCK - 1) == 8);
}
