/* Keeping some elements of an array. */
#include "compact.h"

void compact(const int *in, int *out, unsigned *count, size_t n, int limit)
{
    /* TODO(task 4): a warp votes on what to keep, and one lane claims room for all of it. */
    (void)in, (void)out, (void)count, (void)n, (void)limit;
}
