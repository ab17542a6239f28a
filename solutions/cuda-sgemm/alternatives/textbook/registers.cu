/* Tiles of 64 and scattered patches of 4 by 4. The host chooses between floats and float4s. */
#include "sgemm.h"

#include <stdint.h>

static const int TILE = 64;
static const int DEPTH = 16;
static const int PATCH = 4;
static const int SIDE = TILE / PATCH;

template <int WIDTH>
static __device__ void load(float (*to)[WIDTH], const float *from, int rows, int columns, int top,
                            int left, bool wide)
{
    const int first = 4 * (threadIdx.y * SIDE + threadIdx.x);
    const int y = first / WIDTH;
    const int x = first % WIDTH;
    const int index = (top + y) * columns + left + x;
    if (wide && top + y < rows && left + x < columns) {
        *(float4 *)&to[y][x] = *(const float4 *)&from[index];
        return;
    }
    for (int i = 0; i < 4; i++)
        to[y][x + i] = top + y < rows && left + x + i < columns ? from[index + i] : 0;
}

static __global__ void registers_kernel(struct gemm g, bool wide)
{
    __shared__ __align__(16) float a[TILE][DEPTH];
    __shared__ __align__(16) float b[DEPTH][TILE];
    float sums[PATCH][PATCH] = {};
    for (int start = 0; start < g.k; start += DEPTH) {
        load(a, g.a, g.m, g.k, blockIdx.y * TILE, start, wide);
        load(b, g.b, g.k, g.n, start, blockIdx.x * TILE, wide);
        __syncthreads();
        for (int step = 0; step < DEPTH; step++) {
            float from_b[PATCH];
            for (int j = 0; j < PATCH; j++)
                from_b[j] = b[step][threadIdx.x + j * SIDE];
            for (int i = 0; i < PATCH; i++) {
                const float from_a = a[threadIdx.y + i * SIDE][step];
                for (int j = 0; j < PATCH; j++)
                    sums[i][j] += from_a * from_b[j];
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < PATCH; i++)
        for (int j = 0; j < PATCH; j++) {
            const int row = blockIdx.y * TILE + threadIdx.y + i * SIDE;
            const int column = blockIdx.x * TILE + threadIdx.x + j * SIDE;
            if (row >= g.m || column >= g.n)
                continue;
            float result = g.alpha * sums[i][j];
            if (g.beta != 0)
                result += g.beta * g.c[row * g.n + column];
            g.c[row * g.n + column] = result;
        }
}

void sgemm_registers(struct gemm g)
{
    const bool wide = g.k % 4 == 0 && g.n % 4 == 0 && ((uintptr_t)g.a | (uintptr_t)g.b) % 16 == 0;
    if (g.m > 0 && g.n > 0)
        registers_kernel<<<dim3(pieces(g.n, TILE), pieces(g.m, TILE)), dim3(SIDE, SIDE)>>>(g, wide);
}
