/* Task 5. A tiled 5 by 5 blur whose blocks of 512 threads fill all four GPUs. */
#include "blur.h"

#include <cuda_runtime.h>

enum {
    TILE_WIDTH = 64,
    BANDS = 8,
    BAND_HEIGHT = 8
};

enum {
    THREADS = TILE_WIDTH * BANDS,
    TILE_HEIGHT = BANDS * BAND_HEIGHT,
    PATCH_WIDTH = TILE_WIDTH + 2 * BLUR_RADIUS,
    PATCH_HEIGHT = TILE_HEIGHT + 2 * BLUR_RADIUS
};

/* A block makes one tile of out, and first loads the patch of in that the tile depends on. The tile
 * is cut into bands, one above another, and each thread then walks down one column of one band. */
static __global__ void blur_tiles(float *out, const float *in, int width, int height)
{
    __shared__ float patch[PATCH_HEIGHT][PATCH_WIDTH];
    const int left = blockIdx.x * TILE_WIDTH;
    const int top = blockIdx.y * TILE_HEIGHT;
    for (unsigned i = threadIdx.x; i < PATCH_HEIGHT * PATCH_WIDTH; i += THREADS) {
        const int row = i / PATCH_WIDTH;
        const int column = i % PATCH_WIDTH;
        const int x = left + column - BLUR_RADIUS;
        const int y = top + row - BLUR_RADIUS;
        patch[row][column] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0;
    }
    __syncthreads();

    const int column = threadIdx.x % TILE_WIDTH;
    const int first_row = threadIdx.x / TILE_WIDTH * BAND_HEIGHT;
    float row_sums[BLUR_SPAN] = {0}; /* Those of the last few rows. */
#pragma unroll
    for (int step = 0; step < BAND_HEIGHT + 2 * BLUR_RADIUS; step++) {
        float sum = 0;
        for (int across = 0; across < BLUR_SPAN; across++)
            sum += patch[first_row + step][column + across];
        row_sums[step % BLUR_SPAN] = sum;

        const int y = top + first_row + step - 2 * BLUR_RADIUS;
        if (step >= 2 * BLUR_RADIUS && left + column < width && y < height) {
            float total = row_sums[0];
            for (int i = 1; i < BLUR_SPAN; i++)
                total += row_sums[i];
            out[y * width + left + column] = total * (1.0F / (BLUR_SPAN * BLUR_SPAN));
        }
    }
}

void blur(float *out, const float *in, int width, int height)
{
    const dim3 grid((width + TILE_WIDTH - 1) / TILE_WIDTH,
                    (height + TILE_HEIGHT - 1) / TILE_HEIGHT);
    blur_tiles<<<grid, THREADS>>>(out, in, width, height);
}
