/* A first kernel, and the host code that goes with it. */
#include "scale.h"

__global__ void scale_kernel(const float *in, float *out, size_t n, float a, float b)
{
    /* TODO(task 1): find this thread's first element, and step on by the size of the grid. */
    (void)in, (void)out, (void)n, (void)a, (void)b;
}

void scale_on_device(const float *in, float *out, size_t n, float a, float b)
{
    /* TODO(task 1): choose a block and a grid, and launch scale_kernel. */
    (void)in, (void)out, (void)n, (void)a, (void)b;
}

cudaError_t scale_from_host(const float *in, float *out, size_t n, float a, float b)
{
    /* TODO(task 1): allocate, copy in, launch, copy out and free. Check each step. */
    (void)in, (void)out, (void)n, (void)a, (void)b;
    return cudaSuccess;
}
