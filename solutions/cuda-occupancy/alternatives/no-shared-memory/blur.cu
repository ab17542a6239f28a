/* Each warp walks down a strip. Lanes share a row by shuffles, and keep earlier rows in registers.
 */
#include "blur.h"

#include <cuda_runtime.h>

enum {
    LANES = 32,
    WARPS = 4,
    STRIP_WIDTH = LANES - 2 * BLUR_RADIUS,
    STRIP_HEIGHT = 16
};

static __global__ void blur_strips(float *out, const float *in, int width, int height)
{
    const int lane = threadIdx.x;
    const int x = (blockIdx.x * WARPS + threadIdx.y) * STRIP_WIDTH + lane;
    const int top = blockIdx.y * STRIP_HEIGHT;
    const int from_x = x - BLUR_RADIUS;
    float rows[BLUR_SPAN] = {0};
#pragma unroll
    for (int step = 0; step < STRIP_HEIGHT + 2 * BLUR_RADIUS; step++) {
        const int from_y = top + step - BLUR_RADIUS;
        const bool inside = from_x >= 0 && from_x < width && from_y >= 0 && from_y < height;
        const float pixel = inside ? in[from_y * width + from_x] : 0;
        float sum = pixel;
        for (int across = 1; across < BLUR_SPAN; across++)
            sum += __shfl_down_sync(0xffffffff, pixel, across);
        rows[step % BLUR_SPAN] = sum;

        const int y = from_y - BLUR_RADIUS;
        if (y >= top && y < height && lane < STRIP_WIDTH && x < width) {
            float total = 0;
            for (const float row : rows)
                total += row;
            out[y * width + x] = total * (1.0F / (BLUR_SPAN * BLUR_SPAN));
        }
    }
}

void blur(float *out, const float *in, int width, int height)
{
    const int block_width = WARPS * STRIP_WIDTH;
    const dim3 grid((width + block_width - 1) / block_width,
                    (height + STRIP_HEIGHT - 1) / STRIP_HEIGHT);
    blur_strips<<<grid, dim3(LANES, WARPS)>>>(out, in, width, height);
}
