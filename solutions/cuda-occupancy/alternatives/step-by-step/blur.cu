/* One thread for each pixel, in a block of two dimensions with one patch in dynamic shared memory.
 */
#include "blur.h"

#include <cuda_runtime.h>

static __global__ void blur_pixels(float *out, const float *in, int width, int height)
{
    extern __shared__ float patch[];
    const int patch_width = blockDim.x + 2 * BLUR_RADIUS;
    const int patch_height = blockDim.y + 2 * BLUR_RADIUS;
    const int left = blockIdx.x * blockDim.x;
    const int top = blockIdx.y * blockDim.y;
    for (int row = threadIdx.y; row < patch_height; row += blockDim.y) {
        for (int column = threadIdx.x; column < patch_width; column += blockDim.x) {
            const int x = left + column - BLUR_RADIUS;
            const int y = top + row - BLUR_RADIUS;
            const bool inside = x >= 0 && x < width && y >= 0 && y < height;
            patch[row * patch_width + column] = inside ? in[y * width + x] : 0;
        }
    }
    __syncthreads();

    const int x = left + threadIdx.x;
    const int y = top + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float mean = 0;
    for (int down = 0; down < BLUR_SPAN; down++)
        for (int across = 0; across < BLUR_SPAN; across++)
            mean += patch[(threadIdx.y + down) * patch_width + threadIdx.x + across] *
                    (1.0F / (BLUR_SPAN * BLUR_SPAN));
    out[y * width + x] = mean;
}

void blur(float *out, const float *in, int width, int height)
{
    const dim3 block(32, 16);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    const size_t bytes = sizeof(float) * (block.x + 2 * BLUR_RADIUS) * (block.y + 2 * BLUR_RADIUS);
    blur_pixels<<<grid, block, bytes>>>(out, in, width, height);
}
