/* Attention through the block table, with a thread block for each head of each sequence. */
#include "softmax.h"

void attend_paged(struct decode d)
{
    /* TODO(task 3): write a static kernel above, and launch it. */
    (void)d;
}
