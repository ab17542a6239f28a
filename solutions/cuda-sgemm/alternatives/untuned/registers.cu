/* Patches of 8 by 8. Each load of four floats checks its own address. */
#include "sgemm.h"

#include <stdint.h>

#define TILE 128
#define DEPTH 8
#define P 8

static __device__ void load4(float *to, const float *from, int rows, int cols, int r, int c)
{
    if (r < rows && c + 3 < cols && (uintptr_t)&from[r * cols + c] % 16 == 0) {
        float4 q = *reinterpret_cast<const float4 *>(&from[r * cols + c]);
        to[0] = q.x;
        to[1] = q.y;
        to[2] = q.z;
        to[3] = q.w;
    } else {
        for (int i = 0; i < 4; i++)
            to[i] = r < rows && c + i < cols ? from[r * cols + c + i] : 0;
    }
}

static __global__ void patches(struct gemm g)
{
    __shared__ float as[TILE][DEPTH];
    __shared__ float bs[DEPTH][TILE];
    int t = threadIdx.x;
    int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int py = t / 16 * P, px = t % 16 * P;
    int ac = t % 2 * 4, bc = t % 32 * 4;
    float sum[P][P] = {};
    for (int k0 = 0; k0 < g.k; k0 += DEPTH) {
        load4(&as[t / 2][ac], g.a, g.m, g.k, top + t / 2, k0 + ac);
        load4(&bs[t / 32][bc], g.b, g.k, g.n, k0 + t / 32, left + bc);
        __syncthreads();
        for (int d = 0; d < DEPTH; d++) {
            float a[P], b[P];
            for (int i = 0; i < P; i++) {
                a[i] = as[py + i][d];
                b[i] = bs[d][px + i];
            }
            for (int i = 0; i < P; i++)
                for (int j = 0; j < P; j++)
                    sum[i][j] += a[i] * b[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < P; i++)
        for (int j = 0; j < P; j++) {
            int row = top + py + i, col = left + px + j;
            if (row < g.m && col < g.n) {
                float *out = &g.c[row * g.n + col];
                *out = g.beta == 0 ? g.alpha * sum[i][j] : g.alpha * sum[i][j] + g.beta * *out;
            }
        }
}

void sgemm_registers(struct gemm g)
{
    if (g.m == 0 || g.n == 0)
        return;
    patches<<<dim3(pieces(g.n, TILE), pieces(g.m, TILE)), 256>>>(g);
}
