/* out[i] = a * in[i] + b, for each i below n. n may be 0, and may be more than an int can hold.
 * The arrays do not overlap, and may start at any float. The 90% rule below is tested only on
 * arrays of thousands of floats that start at an address from cudaMalloc. */
#ifndef SCALE_H
#define SCALE_H

#include <cuda_runtime.h>

/* Does each element once, with any one-dimensional grid and block: one thread, or over 2^32 of
 * them. Where blocks are whole warps, at least 90% of the bytes that its requests move must be
 * used. */
__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b);

/* Launches scale_kernel on arrays that are on the device, and need not wait for it. Up to n = 2^20,
 * no thread may have more than 64 elements to do, and the 90% rule applies here too. */
void scale_on_device(const float *in, float *out, size_t n, float a, float b);

/* The same for arrays on the host, with the work done on the GPU. Returns cudaSuccess once out is
 * filled, or an error if any allocation, copy or launch fails. Either way, it leaves
 * nothing allocated. */
cudaError_t scale_from_host(const float *in, float *out, size_t n, float a, float b);

#endif
