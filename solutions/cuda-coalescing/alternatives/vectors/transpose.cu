/* A flat grid, a tile in dynamic shared memory, and a swizzle in place of padding. */
#include "transpose.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

static const int SIDE = 32;

static __global__ void gather(const float *in, float *out, int rows, int columns)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < rows * columns)
        out[i] = in[i % rows * columns + i / rows];
}

void transpose_naive(const float *in, float *out, int rows, int columns)
{
    gather<<<(rows * columns + 127) / 128, 128>>>(in, out, rows, columns);
}

static __device__ int slot(int row, int column, int swizzle)
{
    return row * SIDE + (column ^ (row & swizzle));
}

static __global__ void through_tile(const float *in, float *out, int rows, int columns, int swizzle)
{
    extern __shared__ float tile[];
    const int across = (columns + SIDE - 1) / SIDE;
    const int top = blockIdx.x / across * SIDE;
    const int left = blockIdx.x % across * SIDE;
    const auto warp = cg::tiled_partition<SIDE>(cg::this_thread_block());
    const int lane = warp.thread_rank();
    for (int y = 0; y < min(SIDE, rows - top); y++)
        if (left + lane < columns)
            tile[slot(y, lane, swizzle)] = in[(top + y) * columns + left + lane];
    warp.sync();
    for (int y = 0; y < min(SIDE, columns - left); y++) {
        const float value = tile[slot(lane, y, swizzle)];
        if (top + lane < rows)
            out[(left + y) * rows + top + lane] = value;
    }
}

static void launch(const float *in, float *out, int rows, int columns, int swizzle)
{
    const int tiles = (rows + SIDE - 1) / SIDE * ((columns + SIDE - 1) / SIDE);
    through_tile<<<tiles, SIDE, sizeof(float) * SIDE * SIDE>>>(in, out, rows, columns, swizzle);
}

void transpose_tiled(const float *in, float *out, int rows, int columns)
{
    launch(in, out, rows, columns, 0);
}

void transpose_padded(const float *in, float *out, int rows, int columns)
{
    launch(in, out, rows, columns, SIDE - 1);
}
