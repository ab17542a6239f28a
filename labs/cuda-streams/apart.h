/* d = a * b + c as two kernels, the way an array library would do it. Yours must move less data.
 * Each needs a thread for every element. */
#ifndef APART_H
#define APART_H

#include <cuda_runtime.h>

static __global__ void multiply_kernel(const float *x, const float *y, float *product, size_t n)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        product[i] = x[i] * y[i];
}

static __global__ void add_kernel(const float *x, const float *y, float *sum, size_t n)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = x[i] + y[i];
}

#endif
