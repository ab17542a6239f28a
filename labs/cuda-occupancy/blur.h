/* Task 5: a blur that should fill the GPU. */
#ifndef BLUR_H
#define BLUR_H

enum {
    BLUR_RADIUS = 2,
    BLUR_SPAN = 2 * BLUR_RADIUS + 1,
    BLUR_MOST_LOADS_PERCENT = 150,
    BLUR_MOST_ACCESSES = 40
};

/* Sets each pixel of out to the mean of the BLUR_SPAN by BLUR_SPAN pixels of in around it. Pixels
 * beyond the edge count as 0. out and in are separate images on the device, of height rows of width
 * floats, each side from 1 to 16,384. It does not change in, and need not wait for the kernel.
 *
 * It is one launch, with blocks of whole warps that reach 100% occupancy, on an H100 or, better, on
 * every GPU in gpus.h. Assume that a thread has 32 registers. On a 256 by 256 image:
 *   - it loads from global memory at most BLUR_MOST_LOADS_PERCENT of the image's bytes;
 *   - no thread makes more than BLUR_MOST_ACCESSES loads and stores of global memory;
 *   - at least three warps in four make some. */
void blur(float *out, const float *in, int width, int height);

#endif
