/* Task 5, a stretch. */
#include "broadcast.h"

#include "add.h"

bool broadcast_shape(struct shape *result, const struct shape *a, const struct shape *b)
{
    /* TODO(task 5), part 1 of 2: pair the axes, starting from the last. */
    (void)result, (void)a, (void)b;
    return false;
}

void broadcast_add(float *sum, const struct tensor *a, const struct tensor *b)
{
    /* TODO(task 5), part 2 of 2: find each tensor's step along each axis of the sum, then walk the
     * sum. */
    (void)sum, (void)a, (void)b;
}
