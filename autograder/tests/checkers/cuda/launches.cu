/* Launches that are too large: for a GPU's registers, or for the checker to run in full. */
#include "cases.h"
#include "checkers/cuda/sampling.h"

template <int ROWS> __device__ void multiply(float sums[ROWS][8], const float *factors)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < 8; j++)
            sums[i][j] = fmaf(factors[i], factors[j + 16], sums[i][j]);
}

template <int ROWS> __device__ void accumulate(float *out, const float *in, int turns)
{
    float sums[ROWS][8] = {};
    for (int turn = 0; turn < turns; turn++)
        multiply<ROWS>(sums, &in[turn * 32 + threadIdx.x]);
    out[threadIdx.x] = sums[turns][turns];
}

template <int ROWS> __global__ void patches(float *out, const float *in, int turns)
{
    accumulate<ROWS>(out, in, turns);
}

__global__ void __launch_bounds__(1024) bounded(float *out, const float *in, int turns)
{
    accumulate<8>(out, in, turns);
}

__global__ void __maxnreg__(64) limited(float *out, const float *in, int turns)
{
    accumulate<8>(out, in, turns);
}

/* nvcc keeps each of these arrays in memory, or only a part of it at a time. */
__global__ void in_memory(float *out, const float *in, int turns)
{
    float rolled[8][8] = {}, unknown[64] = {}, scattered[64] = {}, once[8][8] = {};
    for (int turn = 0; turn < turns; turn++) {
#pragma unroll 1
        for (int i = 0; i < 8; i++)
            for (int j = 0; j < 8; j++)
                rolled[i][j] += in[i] * in[j + turn];
        for (int i = 0; i < turns; i++)
            unknown[i] += in[i];
        for (int i = 0; i < 8; i++)
            for (int j = 0; j < 8; j++)
                scattered[i * 7 + j + turn] += in[i] * in[j];
    }
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            once[i][j] += in[i] * in[j];
    out[threadIdx.x] = rolled[turns][turns] + unknown[turns] + scattered[turns] + once[turns][0];
}

static cudaError_t launch(void (*kernel)(float *, const float *, int), int threads)
{
    kernel<<<1, threads>>>(fresh<float>(1024), zeros<float>(2048), 0);
    return cudaGetLastError();
}

CASE(too_many_registers, 1, "Failed launch", "too many registers", "keeps 64", "can have 64")
{
    patches<8><<<1, 1024>>>(fresh<float>(1024), zeros<float>(2048), 0);
}
CASE(error_for_registers, 0)
{
    assert(launch(patches<16>, 512) == cudaErrorLaunchOutOfResources);
}
CASE(enough_registers, 0)
{
    assert(launch(patches<4>, 1024) == cudaSuccess && launch(patches<8>, 512) == cudaSuccess);
    assert(launch(patches<16>, 256) == cudaSuccess && launch(in_memory, 1024) == cudaSuccess);
    assert(launch(bounded, 1024) == cudaSuccess && launch(limited, 1024) == cudaSuccess);
}

constexpr size_t HUGE_COUNT = ((size_t)1 << 33) + 5;

template <class Index> __global__ void one_each(char *out, size_t count)
{
    const Index i = (Index)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = 1;
}

__global__ void striding(char *out, size_t count)
{
    for (size_t i = global_index(); i < count; i += (size_t)gridDim.x * blockDim.x)
        out[i] = 1;
}

static void fill_huge(void (*kernel)(char *, size_t), dim3 grid, size_t count = HUGE_COUNT)
{
    char *out = (char *)sampling_array("out", HUGE_COUNT, SAMPLING_DEVICE);
    kernel<<<grid, 64>>>(out, count);
    sampling_expect_written(out);
}

CASE(huge_grid, 0)
{
    fill_huge(one_each<size_t>, HUGE_COUNT / 64 + 1);
}
CASE(signed_index, 1, "Has an index overflowed?")
{
    fill_huge(one_each<int>, HUGE_COUNT / 64 + 1);
}
CASE(blocks_to_spare, 0)
{
    fill_huge(one_each<size_t>, HUGE_COUNT / 8);
}
CASE(long_stride_loop, 0)
{
    fill_huge(striding, 100);
}
CASE(grid_rounded_down, 1, "at most 8589934592 of the 8589934597 bytes of out")
{
    fill_huge(one_each<size_t>, HUGE_COUNT / 64);
}
CASE(count_narrowed, 1, "write at most 500 of")
{
    fill_huge(striding, 100, (unsigned)HUGE_COUNT);
}
CASE(index_wraps, 1, "Has an index overflowed?", "only within the first")
{
    fill_huge(one_each<unsigned>, HUGE_COUNT / 64 + 1);
}
CASE(grid_too_high, 1, "Failed launch", "65,535")
{
    fill_huge(striding, dim3(1, 65536));
}

static void round_trip(size_t bytes)
{
    void *host = sampling_array("host", HUGE_COUNT, SAMPLING_PAGEABLE);
    char *device = fresh<char>(bytes);
    cudaMemset(device, 1, bytes);
    cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    sampling_expect_written(host);
}

CASE(huge_copy, 0)
{
    round_trip(HUGE_COUNT);
}
CASE(size_narrowed, 1, "write at most 5 of")
{
    round_trip((int)HUGE_COUNT);
}
CASE(huge_copy_too_long, 1, "Out of bounds", "of host")
{
    round_trip(HUGE_COUNT + 1);
}

__global__ void reuses_tile(char *out, size_t count)
{
    __shared__ char tile[64];
    for (size_t i = global_index(); i < count; i += (size_t)gridDim.x * blockDim.x) {
        tile[threadIdx.x] = 1;
        __syncthreads();
        out[i] = tile[63 - threadIdx.x];
    }
}

CASE(race_in_second_turn, 1, "Data race in shared memory")
{
    fill_huge(reuses_tile, 1 << 26);
}

__device__ char partials[4096];

__global__ void first_pass(char *out, const char *in)
{
    (out ? out : partials)[blockIdx.x] = in[blockIdx.x];
}

CASE(fixed_partials, 1, "Out of bounds", "of partials")
{
    first_pass<<<1 << 20, 1>>>(NULL, (char *)sampling_array("in", 1 << 20, SAMPLING_DEVICE));
}
CASE(last_element_is_carried, 0)
{
    const char *in = (char *)sampling_array("in", 1 << 20, SAMPLING_DEVICE);
    char *out = fresh<char>(1 << 20);
    first_pass<<<1 << 20, 1>>>(out, in);
    assert(sampling_carried_last(in));
    first_pass<<<1 << 10, 1>>>(out, out);
    assert(!sampling_carried_last(in));
}
