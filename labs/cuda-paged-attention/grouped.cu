/* A stretch: query heads that share a KV head also share its loads. */
#include "softmax.h"

size_t grouped_scratch_bytes(struct decode d)
{
    /* TODO(task 5), part 1 of 2: room for the partial results. */
    (void)d;
    return 0;
}

void attend_grouped(struct decode d)
{
    /* TODO(task 5), part 2 of 2: start from split.cu, and keep your kernels static. */
    (void)d;
}
