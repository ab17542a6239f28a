/* A thread for each element of C, straight from global memory. */
#include "sgemm.h"

void sgemm_naive(struct gemm g)
{
    /* TODO(task 1): write a kernel in which threadIdx.x picks the row of C, and launch it. */
    (void)g;
}

void sgemm_coalesced(struct gemm g)
{
    /* TODO(task 2): the same sums, shared out so that a warp's loads touch few sectors. */
    (void)g;
}
