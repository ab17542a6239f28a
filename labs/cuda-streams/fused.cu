/* d = a * b + c in one kernel. */
#include "fused.h"

cudaError_t fused_launch(struct job job, cudaStream_t stream)
{
    /* TODO(task 1): write the kernel above this function, and launch it in the stream. */
    (void)job, (void)stream;
    return cudaSuccess;
}
