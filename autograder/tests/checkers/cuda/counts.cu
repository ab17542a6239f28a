/* Counts, each worked out by hand, and the pictures. */
#include "cases.h"
#include "checkers/cuda/kernels.h"

static void expect(const char *what, long found, long expected)
{
    if (found != expected) {
        printf("%s: %ld, not %ld\n", what, found, expected);
        exit(1);
    }
}
#define EXPECT(field, value) expect(#field, kernels_counts().field, value)

static void expect_loads(long requests, long sectors)
{
    EXPECT(loads.requests, requests);
    EXPECT(loads.sectors, sectors);
    kernels_reset();
}

template <class Type> __global__ void gather(Type *out, const Type *in, size_t stride, int offset)
{
    out[global_index()] = in[global_index() * stride + offset];
}

template <class Type> void gather(int threads, size_t stride, int offset = 0)
{
    gather<<<1, threads>>>(fresh<Type>(threads), zeros<Type>(threads * stride + offset + 1), stride,
                           offset);
}

CASE(strides, 0)
{
    const long sectors[] = {1, 4, 8, 12, 16, 20, 24, 28, 32, 32};
    for (int stride = 0; stride < 10; stride++) {
        gather<float>(32, stride);
        EXPECT(stores.sectors, 4);
        EXPECT(loads.bytes, stride ? 128 : 4);
        expect_loads(1, sectors[stride]);
    }
}

CASE(offsets, 0)
{
    gather<float>(64, 1, 1);
    expect_loads(2, 10);
    gather<float>(64, 1, 8);
    expect_loads(2, 8);
}
CASE(partial_warp, 0)
{
    gather<float>(41, 1);
    expect_loads(2, 4 + 2);
}

CASE(widths, 0)
{
    gather<char>(32, 1);
    expect_loads(1, 1);
    gather<double>(32, 1);
    expect_loads(1, 8);
    gather<float4>(32, 1);
    expect_loads(1, 16);
    gather<float3>(32, 1);
    expect_loads(3, 36);
}

__global__ void in_volume(const float *in)
{
    const volatile float value = in[(threadIdx.z * 64 + threadIdx.y) * 64 + threadIdx.x];
    (void)value;
}

CASE(block_shapes, 0)
{
    const float *in = zeros<float>((size_t)64 * 64 * 4);
    in_volume<<<1, dim3(16, 16)>>>(in); /* A warp is two rows of two sectors. */
    expect_loads(8, 32);
    in_volume<<<1, dim3(4, 4, 4)>>>(in); /* Eight rows of half a sector. */
    expect_loads(2, 16);
    in_volume<<<dim3(2, 3), dim3(1, 32)>>>(in);
    expect("blocks", kernels_launches().blocks, 6);
    expect_loads(6, 192);
}

template <class Type> __global__ void in_banks(int stride, int sharing)
{
    __shared__ Type cells[32 * 33];
    cells[(size_t)threadIdx.x / sharing * stride] = Type{};
}

template <class Type> void expect_turns(int stride, long turns, long conflicts, int sharing = 1)
{
    kernels_reset();
    in_banks<Type><<<1, 32>>>(stride, sharing);
    EXPECT(shared_requests, 1);
    EXPECT(wavefronts, turns);
    EXPECT(bank_conflicts, conflicts);
}

CASE(banks_of_floats, 0)
{
    expect_turns<float>(0, 1, 0);
    expect_turns<float>(1, 1, 0);
    expect_turns<float>(2, 2, 1);
    expect_turns<float>(3, 1, 0);
    expect_turns<float>(32, 32, 31);
    expect_turns<float>(33, 1, 0);
    expect_turns<float>(32, 4, 3, 8);
}

CASE(banks_of_other_widths, 0)
{
    expect_turns<char>(1, 1, 0);
    expect_turns<char>(8, 2, 1);
    expect_turns<double>(1, 2, 0);
    expect_turns<double>(2, 4, 2);
    expect_turns<double>(16, 32, 30);
    expect_turns<float4>(1, 4, 0);
    expect_turns<float4>(2, 8, 4);
    expect_turns<float4>(8, 32, 28);
}

/* Lane i goes round base + i * extra times, and then all store together. */
__global__ void loop(int *out, const int *in, int base, int extra)
{
    const int lane = threadIdx.x;
    int sum = 0;
    for (int i = 0; i < base + lane * extra; i++)
        sum += in[i * 32 + lane];
    out[lane] = sum;
}

static void run_loop(int base, int extra)
{
    loop<<<1, 32>>>(fresh(32), zeros((size_t)32 * (base + 32 * extra)), base, extra);
    EXPECT(stores.requests, 1);
}

CASE(long_loop, 0)
{
    run_loop(5000, 0);
    EXPECT(splits, 0);
    expect("most", kernels_launches().most_accesses, 5001);
    expect_loads(5000, 20000);
}

__global__ void staircase(int *out, const int *in)
{
    int sum = 0;
    for (unsigned step = 0; step <= blockIdx.x % 3; step++)
        sum += in[step * blockDim.x + threadIdx.x];
    out[global_index()] = sum;
}

/* Block 2 loads three rows of 8 sectors. A later, lighter launch does not hide it. */
CASE(busiest_block, 0)
{
    staircase<<<5, 64>>>(fresh(320), zeros(192));
    staircase<<<1, 64>>>(fresh(64), zeros(64));
    expect("most sectors", kernels_launches().most_sectors, 24);
    expect_loads(20, 80);
    expect("after a reset", kernels_launches().most_sectors, 0);
}

/* Sector s is wanted for as long as its last lane, 8s + 7, goes round. */
CASE(divergent_loop, 0)
{
    run_loop(0, 1);
    EXPECT(splits, 31);
    expect_loads(31, 7 + 15 + 23 + 31);
}
CASE(long_divergent_loop, 0)
{
    run_loop(0, 100);
    EXPECT(splits, 31);
    expect_loads(3100, 7600);
}

__device__ int load(const int *in)
{
    return in[threadIdx.x];
}

/* The odd lanes' traces fill up at other times than the even lanes'. */
__global__ void uneven_traces(int *out, const int *in, unsigned per_side)
{
    for (int i = 0; i < 1000; i++) {
        int sum = 0;
        if (threadIdx.x / per_side % 2)
            sum = load(in) + load(in + 64);
        out[threadIdx.x] = sum;
    }
}

CASE(lanes_meet_again, 0)
{
    uneven_traces<<<1, 32>>>(fresh(32), zeros(96), 1);
    EXPECT(stores.requests, 1000);
    EXPECT(splits, 1000);
    expect_loads(2000, 8000);
}
CASE(whole_warps_branch, 0)
{
    uneven_traces<<<1, 64>>>(fresh(64), zeros(128), 32);
    EXPECT(splits, 0);
    expect_loads(2000, 8000);
}

/* Only the odd lanes keep hitting one bin, which must not look like waiting. */
__global__ void skewed(int *bins, const int *in)
{
    for (int i = 0; i < 1000; i++)
        atomicAdd(&bins[in[threadIdx.x] + (threadIdx.x % 2 ? 0 : i)], 1);
}

CASE(atomics_keep_step, 0, "atomics")
{
    skewed<<<1, 32>>>(zeros(1000), zeros(32));
    EXPECT(atomics, 32000);
    EXPECT(loads.requests, 1000);
}

__global__ void without_branches(int *out)
{
    const int lane = threadIdx.x;
    out[lane] =
        min(lane, 5) + max(lane, 9) + __clz(lane) + __float2int_rn(fminf(lane, 3)) + abs(lane - 9);
}

CASE(intrinsics_do_not_split, 0)
{
    without_branches<<<1, 32>>>(fresh(32));
    EXPECT(splits, 0);
}

CASE(sector_picture, 0, "Most is wasted on this line", "moves 16 sectors to load 128 bytes",
     "sector +1 [ 2 . . . 3 . . . ]", "and 12 more", "2 16.0 4.0 - 0 out[global_index()]")
{
    gather<float>(32, 4);
}
CASE(bank_picture, 0, "Most conflicts are on this line", "needs 8 turns",
     "bank 8 [ 1 5 9 13 17 21 25 29 ]")
{
    expect_turns<float>(8, 8, 7);
}
CASE(lane_picture, 0, "[.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#]")
{
    uneven_traces<<<1, 32>>>(fresh(32), zeros(96), 1);
    puts(kernels_explain(IDLE_LANES));
}
CASE(no_waste_no_picture, 0)
{
    gather<float>(32, 1);
    assert(!*kernels_explain(WASTED_SECTORS) && !*kernels_explain(BANK_CONFLICTS));
}

__global__ void mark_ends(int *out)
{
    if (blockIdx.x == 0 || blockIdx.x == gridDim.x - 1)
        atomicAdd(out, 1);
}

CASE(sampled_blocks, 0)
{
    int *out = zeros(1);
    kernels_sample_blocks(2);
    mark_ends<<<2000000000, 1>>>(out);
    assert(fetch(out) == 2);
}

/* Warp w takes jobs from a counter, and works (w + 1) times as long on each. */
__global__ void take_jobs(int *next, int jobs, int *taken)
{
    const int warp = threadIdx.x / 32;
    while (__shfl_sync(ALL, threadIdx.x % 32 == 0 ? atomicAdd(next, 1) : 0, 0) < jobs) {
        for (int turn = 0; turn < 200 * (warp + 1); turn++)
            __syncwarp();
        if (threadIdx.x % 32 == 0)
            taken[warp]++;
    }
}

CASE(interleaved_warps, 0)
{
    int *taken = zeros(2);
    take_jobs<<<1, 64>>>(zeros(1), 30, taken);
    assert(fetch(taken, 0) == 30 && fetch(taken, 1) == 0);
    const long alone = kernels_launches().ticks;

    kernels_reset();
    kernels_interleave_warps();
    taken = zeros(2);
    take_jobs<<<1, 64>>>(zeros(1), 30, taken);
    assert(fetch(taken, 0) == 20 && fetch(taken, 1) == 10);
    expect("percent of the time", lround(100.0 * kernels_launches().ticks / alone), 67);
}

__global__ void take_turns(int turns)
{
    for (unsigned warp = 0; warp < blockDim.x / 32; warp++) {
        for (int turn = 0; turn < turns && threadIdx.x / 32 == warp; turn++)
            __syncwarp();
        __syncthreads();
    }
}

CASE(ticks_add_up, 0)
{
    take_turns<<<1, 32>>>(1000);
    const long one_warp = kernels_launches().ticks;
    EXPECT(steps, one_warp);
    kernels_reset();
    take_turns<<<3, 64>>>(1000);
    expect("turns", lround((double)kernels_launches().ticks / one_warp), 6);
}

__device__ int descend(int depth)
{
    int path[50];
    for (int i = 0; i < 50; i++)
        path[i] = i;
    __syncwarp();
    return depth == 0 ? 0 : path[descend(depth - 1) + 1];
}

__global__ void recurse(int depth, int *out)
{
    out[threadIdx.x] = descend(depth);
}

CASE(local_memory, 0)
{
    recurse<<<1, 32>>>(2, zeros(32));
    const long shallow = kernels_launches().stack_bytes;
    expect("largest local", kernels_launches().largest_local, 200);
    recurse<<<1, 32>>>(12, zeros(32));
    assert(kernels_launches().stack_bytes >= shallow + 10L * 200);
}

CASE(fewer_sms, 0)
{
    kernels_set_sms(3);
    int sms = 0;
    cudaDeviceProp device;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaGetDeviceProperties(&device, 0);
    assert(sms == 3 && device.multiProcessorCount == 3);
    mark_ends<<<1, 1>>>(zeros(1));
}
CASE(named_allocation, 1, "element 0 of the total")
{
    int *out = fresh(1);
    kernels_name(out, "the total");
    mark_ends<<<1, 1>>>(out);
}
CASE(leak, 0)
{
    int *out = zeros(1);
    assert(strstr(kernels_leak(), "cases.h:"));
    cudaFree(out);
    assert(!kernels_leak());
}

CASE(broken_call, 0, "the launch at counts.cu:")
{
    kernels_break_call(2);
    int *out = zeros(1);
    assert(!kernels_broken_call());
    mark_ends<<<1, 1>>>(out);
    assert(cudaGetLastError() != cudaSuccess && fetch(out) == 0);
    puts(kernels_broken_call());
}
