/* The tiles and patches of registers.cu, arranged so that the multiply-adds seldom wait:
 *   1. A warp's patches interleave, so shared memory has no bank conflicts.
 *   2. Slices and factors each have two buffers, so the next arrive while these are multiplied.
 *   3. Edges and alignment are settled before the main loop.
 *   4. Each multiply-add shares a factor with the one before. */
#include "sgemm.h"

#include <stdint.h>

static const int TILE = 128;
static const int DEPTH = 8;
static const int PATCH = 8;
static const int THREADS = (TILE / PATCH) * (TILE / PATCH);
static_assert(TILE * DEPTH == 4 * THREADS, "each thread loads four floats of each slice");

/* A patch is four squares of 4 by 4. The same square of the warp's other lanes lies between them.
 */
static const int LANES_DOWN = 4;
static const int LANES_ACROSS = 8;
static const int WARPS_ACROSS = TILE / (LANES_ACROSS * PATCH);

/* A is turned. Its padding puts the two threads that load one row in different banks. */
struct __align__(16) slices
{
    float a[DEPTH][TILE + 4];
    float b[DEPTH][TILE];
};

/* What a patch needs for one step along k. */
struct __align__(16) factors
{
    float a[PATCH];
    float b[PATCH];
};

/* One thread's part in carrying slices from global to shared memory. */
struct courier {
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
 * feeds only sums which are never stored. */
template <bool ALIGNED>
static __device__ struct courier courier_for(struct gemm g, int top, int left)
{
    struct courier courier = {};
    courier.a_row = threadIdx.x / (DEPTH / 4);
    courier.a_step = threadIdx.x % (DEPTH / 4) * 4;
    courier.b_step = threadIdx.x / (TILE / 4);
    courier.b_column = threadIdx.x % (TILE / 4) * 4;
    const int row = min(top + courier.a_row, g.m - 1);
    const int column = ALIGNED ? min(left + courier.b_column, g.n - 4) : left + courier.b_column;
    courier.b_inside = ALIGNED ? 4 : g.n - column;
    const int a_start = row * g.k;
    const int b_start = courier.b_step * g.n;
    courier.a = g.a + a_start + courier.a_step;
    courier.b = g.b + b_start + column;
    return courier;
}

/* Fetches the next `depth` steps. A whole slice needs no test, and nvcc sees that from a constant.
 */
template <bool ALIGNED> static __device__ void fetch(struct courier &courier, int depth, int n)
{
    const bool whole = depth == DEPTH;
    courier.a_quad = load_quad<ALIGNED>(courier.a, whole ? 4 : depth - courier.a_step);
    courier.b_quad =
        load_quad<ALIGNED>(courier.b, whole || courier.b_step < depth ? courier.b_inside : 0);
    courier.a += depth;
    const int b_floats = depth * n;
    courier.b += b_floats;
}

static __device__ void deliver(const struct courier &courier, struct slices &to)
{
    to.a[courier.a_step][courier.a_row] = courier.a_quad.x;
    to.a[courier.a_step + 1][courier.a_row] = courier.a_quad.y;
    to.a[courier.a_step + 2][courier.a_row] = courier.a_quad.z;
    to.a[courier.a_step + 3][courier.a_row] = courier.a_quad.w;
    quad_at(to.b[courier.b_step][courier.b_column]) = courier.b_quad;
}

static __device__ void read_factors(struct factors &to, struct slices &from, int step, int row,
                                    int column)
{
#pragma unroll
    for (int i = 0; i < PATCH; i += 4)
        quad_at(to.a[i]) = quad_at(from.a[step][row + i * LANES_DOWN]);
#pragma unroll
    for (int j = 0; j < PATCH; j += 4)
        quad_at(to.b[j]) = quad_at(from.b[step][column + j * LANES_ACROSS]);
}

/* Up one column and down the next. The GPU can keep an operand from one instruction to the next,
 * which spares the register file a read. */
static __device__ void multiply(float sums[PATCH][PATCH], const struct factors &factors)
{
#pragma unroll
    for (int j = 0; j < PATCH; j++)
#pragma unroll
        for (int turn = 0; turn < PATCH; turn++) {
            const int i = j % 2 ? turn : PATCH - 1 - turn;
            sums[i][j] += factors.a[i] * factors.b[j];
        }
}

template <bool ALIGNED>
static __device__ void update_quad(struct gemm g, int row, int column, const float *sums)
{
    if (row >= g.m)
        return;
    const int start = row * g.n;
    float *c = g.c + start + column;
    const float4 old = load_quad<ALIGNED>(c, g.beta == 0 ? 0 : g.n - column);
    store_quad<ALIGNED>(
        c, g.n - column,
        make_float4(g.alpha * sums[0] + g.beta * old.x, g.alpha * sums[1] + g.beta * old.y,
                    g.alpha * sums[2] + g.beta * old.z, g.alpha * sums[3] + g.beta * old.w));
}

/* Two blocks share an SM, so that one can work while the other is at its barrier. */
template <bool ALIGNED>
static __global__ void __launch_bounds__(THREADS, 2) tuned_kernel(struct gemm g)
{
    __shared__ struct slices slices[2];
    const int top = blockIdx.y * TILE;
    const int left = blockIdx.x * TILE;

    /* Lanes pair up in a column: a float4 read takes half the turns if neighbours share it. */
    const int warp = threadIdx.x / 32;
    const int lane = threadIdx.x % 32;
    const int lane_row = lane / 2 / LANES_ACROSS * 2 + lane % 2;
    const int lane_column = lane / 2 % LANES_ACROSS;
    const int row = warp / WARPS_ACROSS * LANES_DOWN * PATCH + lane_row * 4;
    const int column = warp % WARPS_ACROSS * LANES_ACROSS * PATCH + lane_column * 4;

    /* The short slice goes first, so that all the others are whole. */
    const int first_depth = g.k == 0 ? 0 : (g.k - 1) % DEPTH + 1;
    struct courier courier = courier_for<ALIGNED>(g, top, left);
    fetch<ALIGNED>(courier, first_depth, g.n);
    deliver(courier, slices[0]);
    __syncthreads();

    float sums[PATCH][PATCH] = {};
    struct factors factors[2];
    read_factors(factors[0], slices[0], 0, row, column);
    int now = 0;
    /* With two turns in one, the address of each buffer is a constant. */
#pragma unroll 2
    for (int fetched = first_depth; fetched < g.k; fetched += DEPTH) {
        fetch<ALIGNED>(courier, DEPTH, g.n);
#pragma unroll
        for (int step = 0; step < DEPTH - 1; step++) {
            read_factors(factors[(step + 1) % 2], slices[now], step + 1, row, column);
            multiply(sums, factors[step % 2]);
        }
        /* One barrier is enough: all reads of the other buffer came before the last one. */
        now ^= 1;
        deliver(courier, slices[now]);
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
        for (int j = 0; j < PATCH; j += 4)
            update_quad<ALIGNED>(g, top + row + i / 4 * 4 * LANES_DOWN + i % 4,
                                 left + column + j * LANES_ACROSS, &sums[i][j]);
}

static bool rows_aligned(const float *matrix, int columns)
{
    return (uintptr_t)matrix % sizeof(float4) == 0 && columns % 4 == 0;
}

void sgemm_tuned(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    const dim3 grid(pieces(g.n, TILE), pieces(g.m, TILE));
    if (rows_aligned(g.a, g.k) && rows_aligned(g.b, g.n) && rows_aligned(g.c, g.n))
        tuned_kernel<true><<<grid, THREADS>>>(g);
    else
        tuned_kernel<false><<<grid, THREADS>>>(g);
}
