/* A stretch: as near to the speed of memory as you can get. */
#include "softmax.h"

size_t tuned_scratch_bytes(struct decode d)
{
    /* TODO(task 6), part 1 of 2: room for the partial results. */
    (void)d;
    return 0;
}

void attend_tuned(struct decode d)
{
    /* TODO(task 6), part 2 of 2: start from grouped.cu, and keep your kernels static. */
    (void)d;
}
