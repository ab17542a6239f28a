/* A thread block for each chunk of a sequence, and a second kernel to merge their results. */
#include "softmax.h"

size_t split_scratch_bytes(struct decode d)
{
    /* TODO(task 4): room for the partial results. */
    (void)d;
    return 0;
}

void attend_split(struct decode d)
{
    /* TODO(task 4): one kernel fills d.scratch, and the next turns it into d.out. */
    (void)d;
}
