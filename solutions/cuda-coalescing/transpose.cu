/* Three transposes, each faster than the last. */
#include "transpose.h"

static const int WARP = 32;
static const int TILE = 64;
static const int BLOCK_ROWS = 8;

static unsigned pieces(int length, int piece)
{
    return (length + piece - 1) / piece;
}

/* A warp runs along x, so x goes along a row of in. */
static __global__ void naive_kernel(const float *in, float *out, size_t rows, size_t columns)
{
    const size_t column = blockIdx.x * blockDim.x + threadIdx.x;
    const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && column < columns)
        out[column * rows + row] = in[row * columns + column];
}

void transpose_naive(const float *in, float *out, int rows, int columns)
{
    const dim3 grid(pieces(columns, WARP), pieces(rows, BLOCK_ROWS));
    naive_kernel<<<grid, dim3(WARP, BLOCK_ROWS)>>>(in, out, rows, columns);
}

/* Blocks start in order of x. With x going down in, those that run together fill long runs of out,
 * which measures a little faster than reading long runs of in. */
template <int PADDING>
static __global__ void tiled_kernel(const float *in, float *out, size_t rows, size_t columns)
{
    __shared__ float tile[TILE][TILE + PADDING];
    const size_t top = (size_t)blockIdx.x * TILE;
    const size_t left = (size_t)blockIdx.y * TILE;
    for (int step = 0; step < TILE; step += BLOCK_ROWS) {
        const size_t row = top + step + threadIdx.y;
        const size_t column = left + threadIdx.x;
        /* With no `if` around the store, nvcc starts all eight loads before it waits for one. */
        const bool inside = row < rows && column < columns;
        tile[step + threadIdx.y][threadIdx.x] = inside ? in[row * columns + column] : 0;
    }
    /* Each thread is about to read what others wrote. None may leave early: one that had nothing to
     * load may still have something to store. */
    __syncthreads();
    for (int step = 0; step < TILE; step += BLOCK_ROWS) {
        const size_t row = top + threadIdx.x;
        const size_t column = left + step + threadIdx.y;
        if (row < rows && column < columns)
            out[column * rows + row] = tile[threadIdx.x][step + threadIdx.y];
    }
}

template <int PADDING> static void launch_tiled(const float *in, float *out, int rows, int columns)
{
    const dim3 grid(pieces(rows, TILE), pieces(columns, TILE));
    tiled_kernel<PADDING><<<grid, dim3(TILE, BLOCK_ROWS)>>>(in, out, rows, columns);
}

void transpose_tiled(const float *in, float *out, int rows, int columns)
{
    launch_tiled<0>(in, out, rows, columns);
}

/* With rows of 65 floats, each step down a column moves on by one bank. */
void transpose_padded(const float *in, float *out, int rows, int columns)
{
    launch_tiled<1>(in, out, rows, columns);
}
