/* Transposes a matrix three ways: directly, through a shared tile, and through a padded tile. */
#include "transpose.h"

#define TILE 32
#define ROWS 8

__global__ void naive_kernel(const float *in, float *out, int rows, int columns)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    int r = blockIdx.y * blockDim.y + threadIdx.y;
    if (r < rows && c < columns)
        out[c * rows + r] = in[r * columns + c];
}

void transpose_naive(const float *in, float *out, int rows, int columns)
{
    dim3 block(32, 8);
    dim3 grid((columns + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
    naive_kernel<<<grid, block>>>(in, out, rows, columns);
}

template <int PADDING>
__global__ void tiled_kernel(const float *in, float *out, int rows, int columns)
{
    __shared__ float tile[TILE][TILE + PADDING];
    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < columns && y + j < rows)
            tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * columns + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < rows && y + j < columns)
            out[(y + j) * rows + x] = tile[threadIdx.x][threadIdx.y + j];
}

static dim3 tiles_for(int rows, int columns)
{
    return dim3((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
}

void transpose_tiled(const float *in, float *out, int rows, int columns)
{
    tiled_kernel<0><<<tiles_for(rows, columns), dim3(TILE, ROWS)>>>(in, out, rows, columns);
}

void transpose_padded(const float *in, float *out, int rows, int columns)
{
    tiled_kernel<1><<<tiles_for(rows, columns), dim3(TILE, ROWS)>>>(in, out, rows, columns);
}
