/* Task 1: one kernel in place of two. */
#include "fused-trials.h"

TASK(1);
CHECKER(cuda);

/* A test file is counted only if it has a kernel of its own, so apart.h's need this one too. */
static __global__ void poison_first(float *array)
{
    array[0] = NAN;
}

static void launch_poison(float *array, cudaStream_t stream)
{
    poison_first<<<1, 1, 0, stream>>>(array);
}

static void launch_apart(struct job job, float *product)
{
    multiply_kernel<<<job.n / 256 + 1, 256>>>(job.a, job.b, product, job.n);
    add_kernel<<<job.n / 256 + 1, 256>>>(product, job.c, job.d, job.n);
}

TEST(fused_right, 7, "fused_launch computes a * b + c on the GPU, for any n")
{
    try_fused_right();
}

TEST(fused_moves_less, 8, "it moves 4 floats for each element, where two kernels move 6")
{
    try_fused_moves_less();
}

TEST(fused_in_stream, 4, "it queues the kernel in the stream that it is given, and does not wait")
{
    try_fused_in_stream();
}

TEST(fused_failed_calls, 1, "it returns the error of a launch that fails")
{
    try_fused_failed_calls();
}
