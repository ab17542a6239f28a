/* A patch of C for each thread, in registers: 16 floats from shared memory feed 64 multiply-adds.
 */
#include "sgemm.h"

#include <stdint.h>

static const int TILE = 128;
static const int DEPTH = 8;
static const int PATCH = 8;
static const int THREADS = (TILE / PATCH) * (TILE / PATCH);
static_assert(TILE * DEPTH == 4 * THREADS, "each thread loads four floats of each slice");

/* Four floats of a row, with zeroes for those outside the matrix. */
static __device__ float4 load_quad(const float *matrix, int rows, int columns, int row, int column)
{
    if (row >= rows)
        return make_float4(0, 0, 0, 0);
    const float *from = &matrix[row * columns + column];
    const int inside = columns - column;
    if (inside >= 4 && (uintptr_t)from % sizeof(float4) == 0)
        return *reinterpret_cast<const float4 *>(from);
    return make_float4(inside > 0 ? from[0] : 0, inside > 1 ? from[1] : 0, inside > 2 ? from[2] : 0,
                       inside > 3 ? from[3] : 0);
}

/* The loops are unrolled because an array can live in registers only if its indices are constants.
 */
static __device__ void multiply(float sums[PATCH][PATCH], const float *a_shared,
                                const float *b_shared)
{
    float a[PATCH];
    float b[PATCH];
#pragma unroll
    for (int i = 0; i < PATCH; i++) {
        a[i] = a_shared[i];
        b[i] = b_shared[i];
    }
#pragma unroll
    for (int i = 0; i < PATCH; i++)
#pragma unroll
        for (int j = 0; j < PATCH; j++)
            sums[i][j] += a[i] * b[j];
}

static __device__ void update(struct gemm g, int row, int column, float sum)
{
    if (row < g.m && column < g.n) {
        float *c = &g.c[row * g.n + column];
        *c = g.alpha * sum + (g.beta == 0 ? 0 : g.beta * *c);
    }
}

static __global__ void __launch_bounds__(THREADS, 2) registers_kernel(struct gemm g)
{
    /* The slice of A is turned, so that a thread's eight floats are neighbours there too, and nvcc
     * can read them four at a time. */
    __shared__ __align__(16) float a[DEPTH][TILE];
    __shared__ __align__(16) float b[DEPTH][TILE];
    const int top = blockIdx.y * TILE;
    const int left = blockIdx.x * TILE;

    /* What a thread loads has nothing to do with what it computes. */
    const int a_row = threadIdx.x / (DEPTH / 4);
    const int a_step = threadIdx.x % (DEPTH / 4) * 4;
    const int b_step = threadIdx.x / (TILE / 4);
    const int b_column = threadIdx.x % (TILE / 4) * 4;
    const int row = threadIdx.x / (TILE / PATCH) * PATCH;
    const int column = threadIdx.x % (TILE / PATCH) * PATCH;

    float sums[PATCH][PATCH] = {};
    for (int start = 0; start < g.k; start += DEPTH) {
        const float4 a_quad = load_quad(g.a, g.m, g.k, top + a_row, start + a_step);
        const float4 b_quad = load_quad(g.b, g.k, g.n, start + b_step, left + b_column);
        a[a_step][a_row] = a_quad.x;
        a[a_step + 1][a_row] = a_quad.y;
        a[a_step + 2][a_row] = a_quad.z;
        a[a_step + 3][a_row] = a_quad.w;
        *reinterpret_cast<float4 *>(&b[b_step][b_column]) = b_quad;
        __syncthreads();
#pragma unroll
        for (int step = 0; step < DEPTH; step++)
            multiply(sums, &a[step][row], &b[step][column]);
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < PATCH; i++)
#pragma unroll
        for (int j = 0; j < PATCH; j++)
            update(g, top + row + i, left + column + j, sums[i][j]);
}

void sgemm_registers(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    registers_kernel<<<dim3(pieces(g.n, TILE), pieces(g.m, TILE)), THREADS>>>(g);
}
