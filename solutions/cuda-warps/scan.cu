/* Scans of a tile, and of a whole array. Each level does the same: it scans its parts, scans their
 * totals, and adds to each part what came before it. The lowest part is a quad: four neighbouring
 * ints, which move in one load. */
#include "scan.h"

/* Ints past the end count as 0. */
static __device__ int4 load_quad(const int *in, size_t i, size_t n)
{
    if (i + 4 <= n)
        return *(const int4 *)(in + i);
    return make_int4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0, 0);
}

/* __stcs is a store that will not be read again soon. nvcc also keeps it whole, where it may split
 * a plain one to share code with the stores below. */
static __device__ void store_quad(int *out, size_t i, size_t n, int4 quad)
{
    if (i + 4 <= n) {
        __stcs((int4 *)(out + i), quad);
        return;
    }
    if (i < n)
        out[i] = quad.x;
    if (i + 1 < n)
        out[i + 1] = quad.y;
    if (i + 2 < n)
        out[i + 2] = quad.z;
}

static __device__ int4 plus(int4 quad, int amount)
{
    return make_int4(quad.x + amount, quad.y + amount, quad.z + amount, quad.w + amount);
}

struct sums {
    int before; /* Of the parts that come before the caller's. */
    int all;
};

/* All 32 lanes must call it. */
static __device__ struct sums across_lanes(int own)
{
    const int lane = threadIdx.x % WARP;
    int through = own;
    for (int distance = 1; distance < WARP; distance *= 2) {
        /* A low lane has nothing to add, but the lanes above it need its value. */
        const int below = __shfl_up_sync(ALL_LANES, through, distance);
        if (lane >= distance)
            through += below;
    }
    return {through - own, __shfl_sync(ALL_LANES, through, WARP - 1)};
}

/* Scans a warp's 32 quads in place, and returns their total. */
static __device__ int scan_quads(int4 *quad)
{
    const int4 own = *quad;
    const struct sums lanes = across_lanes(own.x + own.y + own.z + own.w);
    *quad = plus(make_int4(0, own.x, own.x + own.y, own.x + own.y + own.z), lanes.before);
    return lanes.all;
}

/* All of the block's threads must call it, once. Every warp scans the totals for itself, which
 * saves a second barrier. */
static __device__ struct sums across_warps(int of_warp)
{
    __shared__ int totals[WARP];
    const unsigned lane = threadIdx.x % WARP;
    const int warp = threadIdx.x / WARP;
    if (lane == 0)
        totals[warp] = of_warp;
    __syncthreads();
    const struct sums warps = across_lanes(lane < blockDim.x / WARP ? totals[lane] : 0);
    return {__shfl_sync(ALL_LANES, warps.before, warp), warps.all};
}

static __global__ void tiles_kernel(const int *in, int *out, int *totals, size_t n)
{
    const size_t i = (size_t)blockIdx.x * TILE + (size_t)threadIdx.x * 4;
    int4 quad = load_quad(in, i, n);
    const struct sums warps = across_warps(scan_quads(&quad));
    store_quad(out, i, n, plus(quad, warps.before));
    if (threadIdx.x == 0 && i < n)
        totals[blockIdx.x] = warps.all;
}

void scan_tiles(const int *in, int *out, int *totals, size_t n)
{
    tiles_kernel<<<blocks_for(n, TILE), TILE / 4>>>(in, out, totals, n);
}

/* The whole scan takes one pass, by "decoupled look-back". A block keeps its chunk in registers
 * while it learns what came before. Chunks are large, so that it seldom has to ask. */
static const int THREADS = 128;
static const int QUADS = 24; /* For each thread. */
static const size_t ROW = (size_t)WARP * 4;
static const int CHUNK = THREADS * QUADS * 4;

/* A chunk's notice holds a stage and a sum. They share one word, so that nobody can see a new stage
 * with an old sum, and no fence is needed. */
typedef unsigned long long notice;
enum stage {
    NOTHING_YET,
    OWN_SUM,
    RUNNING_SUM /* Of this chunk and all before it. */
};

static __device__ notice notice_of(enum stage stage, int sum)
{
    return (notice)stage << 32 | (unsigned)sum;
}

/* Each lane reads one notice, and the warp waits until none is blank. */
static __device__ notice await_notice(const volatile notice *notices, int chunk)
{
    notice seen;
    do {
        seen = chunk >= 0 ? notices[chunk] : notice_of(RUNNING_SUM, 0);
    } while (__any_sync(ALL_LANES, seen >> 32 == NOTHING_YET));
    return seen;
}

/* The sum of all earlier chunks. A warp goes back 32 at a time, as far as the nearest running sum.
 * Under the checker that is always the chunk just before, so only a GPU tests the rest. */
static __device__ int look_back(const volatile notice *notices, int chunk)
{
    const int lane = threadIdx.x % WARP;
    int before = 0;
    unsigned running = 0;
    for (int nearest = chunk - 1; running == 0; nearest -= WARP) {
        const notice seen = await_notice(notices, nearest - lane);
        running = __ballot_sync(ALL_LANES, seen >> 32 == RUNNING_SUM);
        const bool is_covered = running & ((1U << lane) - 1);
        before += across_lanes(is_covered ? 0 : (int)seen).all;
    }
    return before;
}

/* The chunk's own sum goes up first, so that later chunks need not wait for its look-back. */
static __device__ int across_chunks(volatile notice *notices, int chunk, int own)
{
    __shared__ int before;
    if (threadIdx.x == 0)
        notices[chunk] = notice_of(OWN_SUM, own);
    if (threadIdx.x < WARP) {
        const int found = look_back(notices, chunk);
        if (threadIdx.x == 0) {
            notices[chunk] = notice_of(RUNNING_SUM, found + own);
            before = found;
        }
    }
    __syncthreads();
    return before;
}

/* Blocks may start in any order. With a ticket in place of blockIdx.x, a block waits only for
 * blocks that have started, so it cannot keep them off the GPU. */
static __device__ int take_ticket(int *tickets)
{
    __shared__ int ticket;
    if (threadIdx.x == 0)
        ticket = atomicAdd(tickets, 1);
    __syncthreads();
    return ticket;
}

/* The bounds make four blocks fit on an SM, so that some can load while others look back. */
static __global__ void __launch_bounds__(THREADS, 4)
    scan_kernel(const int *__restrict__ in, int *__restrict__ out, size_t n, int *tickets,
                notice *notices)
{
    const int chunk = take_ticket(tickets);
    const size_t lane = threadIdx.x % WARP;
    const size_t warp = threadIdx.x / WARP;
    const size_t first = (size_t)chunk * CHUNK + warp * QUADS * ROW + lane * 4;

    int4 quads[QUADS];
#pragma unroll
    for (int row = 0; row < QUADS; row++)
        quads[row] = load_quad(in, first + row * ROW, n);

    int of_warp = 0;
#pragma unroll
    for (int4 &quad : quads) {
        const int of_row = scan_quads(&quad);
        quad = plus(quad, of_warp);
        of_warp += of_row;
    }
    const struct sums warps = across_warps(of_warp);
    const int before = across_chunks(notices, chunk, warps.all) + warps.before;

#pragma unroll
    for (int row = 0; row < QUADS; row++)
        store_quad(out, first + row * ROW, n, plus(quads[row], before));
}

void scan(const int *in, int *out, size_t n, void *scratch)
{
    /* The ticket counter has a cache line to itself. */
    const size_t line = 128;
    const unsigned chunks = blocks_for(n, CHUNK);
    cudaMemsetAsync(scratch, 0, line + chunks * sizeof(notice));
    scan_kernel<<<chunks, THREADS>>>(in, out, n, (int *)scratch,
                                     (notice *)((char *)scratch + line));
}
