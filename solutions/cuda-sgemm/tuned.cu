/* The tiles and patches of registers.cu, arranged so that the multiply-adds seldom wait:
 *   1. A warp's patches interleave, so it reads shared memory with no bank conflicts.
 *   2. Slices and factors each have two buffers, so the next arrive while these are multiplied.
 *   3. Edges and alignment are settled before the main loop.
 *   4. Each multiply-add shares a factor with the one before.
 *   5. Tiles too few to fill a wave are split along k, and a second kernel adds up their parts.
 *   6. The host estimates the time of each tile size and split, and takes the least. */
#include "sgemm.h"

#include <initializer_list>
#include <math.h>
#include <stdint.h>

/* A block is 16 by 16 patches, so a large tile has patches of 8 by 8, and a small one of 4 by 4. A
 * patch is made of squares of 4 by 4, with the same square of the warp's other lanes in between. */
static const int LARGE_TILE = 128;
static const int SMALL_TILE = 64;
static const int THREADS = 256;
static const int LANES_DOWN = 4;
static const int LANES_ACROSS = 8;
static const int WARPS_ACROSS = 2;
static const int SLICE_FLOATS = 4 * THREADS; /* Of A, and of B: a float4 for each thread. */

/* One launch's tiles, which are numbered row by row. Block (x, y) sums part y of tile first + x. */
struct batch {
    int side, first, tiles;
    int parts, depth; /* A part is `depth` steps along k, but the last may be fewer. */
};

/* The parts' sums. They are not allocated by each call, since cudaFree waits for the GPU. Calls
 * share them, so only one host thread may call at a time. */
static const int MAX_PARTIALS = 512 * LARGE_TILE * LARGE_TILE;
alignas(16) static __device__ float partials[MAX_PARTIALS];

/* A is turned. Its padding spreads the threads that load one row over the banks. */
template <int TILE> struct __align__(16) slices
{
    float a[SLICE_FLOATS / TILE][TILE + 4];
    float b[SLICE_FLOATS / TILE][TILE];
};

/* What a patch needs for one step along k. */
template <int PATCH> struct __align__(16) factors
{
    float a[PATCH], b[PATCH];
};

/* One thread's part in copying slices from global to shared memory. */
struct loader {
    int a_row, a_step, b_step, b_column; /* Its places in a slice. */
    int b_inside;                        /* How many of its floats are within a row of B. */
    const float *a, *b;                  /* What it will fetch next. */
    float4 a_quad, b_quad;               /* What it has fetched. */
};

static __device__ float4 &quad_at(float &first)
{
    return reinterpret_cast<float4 &>(first);
}

/* The first `inside` of four floats, then zeroes. If rows are ALIGNED, that is all four or none. */
template <bool ALIGNED> static __device__ float4 load_quad(const float *from, int inside)
{
    if (ALIGNED)
        return inside > 0 ? *reinterpret_cast<const float4 *>(from) : make_float4(0, 0, 0, 0);
    return make_float4(inside > 0 ? from[0] : 0, inside > 1 ? from[1] : 0, inside > 2 ? from[2] : 0,
                       inside > 3 ? from[3] : 0);
}

template <bool ALIGNED> static __device__ void store_quad(float *to, int inside, float4 quad)
{
    if (ALIGNED) {
        if (inside > 0)
            quad_at(*to) = quad;
        return;
    }
    const float floats[4] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
    for (int i = 0; i < 4; i++)
        if (i < inside)
            to[i] = floats[i];
}

/* Past an edge, a thread loads the last row or quad again rather than test on every turn. That
 * feeds only sums which never reach C. */
template <int TILE, int DEPTH, bool ALIGNED>
static __device__ struct loader loader_for(struct gemm g, int top, int left, int start)
{
    struct loader loader = {};
    loader.a_row = threadIdx.x / (DEPTH / 4);
    loader.a_step = threadIdx.x % (DEPTH / 4) * 4;
    loader.b_step = threadIdx.x / (TILE / 4);
    loader.b_column = threadIdx.x % (TILE / 4) * 4;
    const int row = min(top + loader.a_row, g.m - 1);
    const int column = ALIGNED ? min(left + loader.b_column, g.n - 4) : left + loader.b_column;
    loader.b_inside = ALIGNED ? 4 : g.n - column;
    const int a_start = row * g.k + start;
    const int b_start = (start + loader.b_step) * g.n;
    loader.a = g.a + a_start + loader.a_step;
    loader.b = g.b + b_start + column;
    return loader;
}

/* Fetches the next `depth` steps. A whole slice needs no test, as nvcc sees from the constant. */
template <int DEPTH, bool ALIGNED>
static __device__ void fetch(struct loader &loader, int depth, int n)
{
    const bool whole = depth == DEPTH;
    loader.b_quad =
        load_quad<ALIGNED>(loader.b, whole || loader.b_step < depth ? loader.b_inside : 0);
    loader.a_quad = load_quad<ALIGNED>(loader.a, whole ? 4 : depth - loader.a_step);
    loader.a += depth;
    const int b_floats = depth * n;
    loader.b += b_floats;
}

template <int TILE> static __device__ void deliver(const struct loader &loader, slices<TILE> &to)
{
    quad_at(to.b[loader.b_step][loader.b_column]) = loader.b_quad;
    to.a[loader.a_step][loader.a_row] = loader.a_quad.x;
    to.a[loader.a_step + 1][loader.a_row] = loader.a_quad.y;
    to.a[loader.a_step + 2][loader.a_row] = loader.a_quad.z;
    to.a[loader.a_step + 3][loader.a_row] = loader.a_quad.w;
}

template <int TILE, int PATCH>
static __device__ void read_factors(factors<PATCH> &to, slices<TILE> &from, int step, int row,
                                    int column)
{
#pragma unroll
    for (int i = 0; i < PATCH; i += 4)
        quad_at(to.a[i]) = quad_at(from.a[step][row + i * LANES_DOWN]);
#pragma unroll
    for (int j = 0; j < PATCH; j += 4)
        quad_at(to.b[j]) = quad_at(from.b[step][column + j * LANES_ACROSS]);
}

/* In zigzag order. The GPU can keep an operand from one instruction to the next, which spares the
 * register file a read. */
template <int PATCH>
static __device__ void multiply(float sums[PATCH][PATCH], const factors<PATCH> &factors)
{
#pragma unroll
    for (int i = 0; i < PATCH; i++)
#pragma unroll
        for (int turn = 0; turn < PATCH; turn++) {
            const int j = i % 2 ? turn : PATCH - 1 - turn;
            sums[i][j] += factors.a[i] * factors.b[j];
        }
}

template <bool ALIGNED>
static __device__ void update_quad(struct gemm g, int row, int column, float4 sums)
{
    if (row >= g.m)
        return;
    float *c = &g.c[row * g.n + column];
    const float4 old = load_quad<ALIGNED>(c, g.beta == 0 ? 0 : g.n - column);
    store_quad<ALIGNED>(
        c, g.n - column,
        make_float4(g.alpha * sums.x + g.beta * old.x, g.alpha * sums.y + g.beta * old.y,
                    g.alpha * sums.z + g.beta * old.z, g.alpha * sums.w + g.beta * old.w));
}

/* Where this block's tile starts: x is its column of C, and y its row. */
static __device__ int2 corner_of(struct gemm g, int first, int side)
{
    const int tile = first + blockIdx.x;
    const int across = (g.n + side - 1) / side;
    return make_int2(tile % across * side, tile / across * side);
}

static __device__ float4 &partial_at(int side, int part, int row, int column)
{
    return quad_at(partials[((part * gridDim.x + blockIdx.x) * side + row) * side + column]);
}

/* Two or three blocks share an SM, so that one can work while another is at its barrier. */
template <int TILE, bool ALIGNED>
static __global__ void __launch_bounds__(THREADS, TILE == LARGE_TILE ? 2 : 3)
    tuned_kernel(struct gemm g, struct batch batch)
{
    const int DEPTH = SLICE_FLOATS / TILE;
    const int PATCH = TILE / (WARPS_ACROSS * LANES_ACROSS);
    __shared__ slices<TILE> slices[2];
    const int2 corner = corner_of(g, batch.first, TILE);
    const int start = blockIdx.y * batch.depth;
    const int depth = min(batch.depth, g.k - start);

    /* Lanes pair up in a column: a float4 read takes half the turns if neighbours share it. */
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    const int lane_row = lane / 2 / LANES_ACROSS * 2 + lane % 2;
    const int lane_column = lane / 2 % LANES_ACROSS;
    const int row = warp / WARPS_ACROSS * LANES_DOWN * PATCH + lane_row * 4;
    const int column = warp % WARPS_ACROSS * LANES_ACROSS * PATCH + lane_column * 4;

    /* The short slice goes first, so that all the others are whole. */
    const int first_depth = depth == 0 ? 0 : (depth - 1) % DEPTH + 1;
    struct loader loader = loader_for<TILE, DEPTH, ALIGNED>(g, corner.y, corner.x, start);
    fetch<DEPTH, ALIGNED>(loader, first_depth, g.n);
    deliver(loader, slices[0]);
    __syncthreads();

    float sums[PATCH][PATCH] = {};
    factors<PATCH> factors[2];
    read_factors(factors[0], slices[0], 0, row, column);
    int now = 0;
    /* With two turns in one, the address of each buffer is a constant. */
#pragma unroll 2
    for (int fetched = first_depth; fetched < depth; fetched += DEPTH) {
        fetch<DEPTH, ALIGNED>(loader, DEPTH, g.n);
#pragma unroll
        for (int step = 0; step < DEPTH - 1; step++) {
            read_factors(factors[(step + 1) % 2], slices[now], step + 1, row, column);
            multiply(sums, factors[step % 2]);
        }
        /* One barrier is enough: all reads of the other buffer came before the last one. */
        now ^= 1;
        deliver(loader, slices[now]);
        __syncthreads();
        /* The old slice's last step was kept back, to hide the wait for the new one's first. */
        read_factors(factors[0], slices[now], 0, row, column);
        multiply(sums, factors[1]);
    }
    /* The last slice has nothing to fetch. */
#pragma unroll
    for (int step = 0; step < DEPTH; step++) {
        read_factors(factors[0], slices[now], step, row, column);
        multiply(sums, factors[0]);
    }

#pragma unroll
    for (int i = 0; i < PATCH; i++)
#pragma unroll
        for (int j = 0; j < PATCH; j += 4) {
            const int y = row + i / 4 * 4 * LANES_DOWN + i % 4;
            const int x = column + j * LANES_ACROSS;
            const float4 quad = {sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]};
            if (batch.parts > 1)
                partial_at(TILE, blockIdx.y, y, x) = quad;
            else
                update_quad<ALIGNED>(g, corner.y + y, corner.x + x, quad);
        }
}

/* A thread for each four floats of a tile. It adds their parts in order, so every run rounds alike,
 * which atomicAdd would not. */
template <bool ALIGNED> static __global__ void add_parts_kernel(struct gemm g, struct batch batch)
{
    const int2 corner = corner_of(g, batch.first, batch.side);
    const int place = 4 * (blockIdx.y * THREADS + threadIdx.x);
    const int y = place / batch.side;
    const int x = place % batch.side;
    float4 sums = {};
#pragma unroll 8
    for (int part = 0; part < batch.parts; part++) {
        const float4 quad = partial_at(batch.side, part, y, x);
        sums = make_float4(sums.x + quad.x, sums.y + quad.y, sums.z + quad.z, sums.w + quad.w);
    }
    update_quad<ALIGNED>(g, corner.y + y, corner.x + x, sums);
}

template <bool ALIGNED> static void launch(struct gemm g, struct batch batch)
{
    if (batch.tiles == 0)
        return;
    const dim3 grid(batch.tiles, batch.parts);
    if (batch.side == LARGE_TILE)
        tuned_kernel<LARGE_TILE, ALIGNED><<<grid, THREADS>>>(g, batch);
    else
        tuned_kernel<SMALL_TILE, ALIGNED><<<grid, THREADS>>>(g, batch);
    const dim3 quads(batch.tiles, batch.side * batch.side / (4 * THREADS));
    if (batch.parts > 1)
        add_parts_kernel<ALIGNED><<<quads, THREADS>>>(g, batch);
}

static bool rows_aligned(const float *matrix, int columns)
{
    return (uintptr_t)matrix % sizeof(float4) == 0 && columns % 4 == 0;
}

/* A launch lasts as long as its busiest SM, which gets one block of each wave. The times were
 * fitted to an H100's. On another card they may choose a slower plan, but never a wrong one. */
static double nanoseconds_for(struct batch batch, int sms)
{
    const double LAUNCH = 2500, ADDING_A_PART = 70;
    const double STEP = batch.side == LARGE_TILE ? 86 : 29;
    const int STEPS_TO_START_AND_END = 32;
    const double ALONE = 1.13; /* A block with an SM to itself has no other to hide its waits. */
    if (batch.tiles == 0)
        return 0;
    const int waves = pieces(batch.tiles * batch.parts, sms);
    const double block = (batch.depth + STEPS_TO_START_AND_END) * STEP;
    const double adding = batch.parts > 1 ? LAUNCH + batch.parts * ADDING_A_PART : 0;
    return LAUNCH + (waves == 1 ? ALONE : waves) * block + adding;
}

struct plan {
    struct batch whole, split;
};

/* Tiles that fill whole waves gain nothing from a split, so only the rest are tried in parts. */
static struct plan best_plan(struct gemm g, int sms)
{
    struct plan best = {};
    double least = INFINITY;
    const auto consider = [&](struct plan plan) {
        const double time = nanoseconds_for(plan.whole, sms) + nanoseconds_for(plan.split, sms);
        if (time < least) {
            least = time;
            best = plan;
        }
    };
    for (const int side : {LARGE_TILE, SMALL_TILE}) {
        const int tiles = pieces(g.m, side) * pieces(g.n, side);
        consider({{side, 0, tiles, 1, g.k}, {}});
        const int rest = tiles % sms;
        const int slice = SLICE_FLOATS / side;
        const int room = rest == 0 ? 0 : MAX_PARTIALS / (rest * side * side);
        for (int parts = 2; parts <= min(min(room, sms), g.k / slice); parts++) {
            /* Whole slices keep each part's rows of A aligned, but may leave fewer parts. */
            const int depth = pieces(g.k, parts * slice) * slice;
            consider({{side, 0, tiles - rest, 1, g.k},
                      {side, tiles - rest, rest, pieces(g.k, depth), depth}});
        }
    }
    return best;
}

void sgemm_tuned(struct gemm g)
{
    int device = 0, sms = 0;
    /* As with a launch, the caller learns of an error from cudaGetLastError. */
    if (g.m == 0 || g.n == 0 || cudaGetDevice(&device) != cudaSuccess ||
        cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device) != cudaSuccess)
        return;
    const struct plan plan = best_plan(g, sms);
    for (const struct batch batch : {plan.whole, plan.split})
        if (rows_aligned(g.a, g.k) && rows_aligned(g.b, g.n) && rows_aligned(g.c, g.n))
            launch<true>(g, batch);
        else
            launch<false>(g, batch);
}
