/* Task 1: a small tuner, which finds a kernel's best block by timing it. out and in are separate
 * images on the device, of height rows of width floats, each side from 1 to 16,384. */
#ifndef FADE_H
#define FADE_H

#include <cuda_runtime.h>

/* Sets each pixel of out to half that of in, with blocks of side by side threads (side is from 1 to
 * 16,384), puts the kernel's time in *milliseconds, and returns cudaSuccess.
 *
 * If a launch fails, for whatever reason, it returns an error instead, does not write
 * *milliseconds, and leaves no error behind for the next cudaGetLastError to find. */
cudaError_t fade_timed(float *out, const float *in, int width, int height, int side,
                       float *milliseconds);

/* Times each of count sides (0 to 5,000), and returns the fastest of those that ran, or 0 if none
 * did. */
int fade_fastest_side(float *out, const float *in, int width, int height, const int *sides,
                      int count);

#endif
