/* Task 2: sharing out the terms. series.h says what each function must do. */
#include "series.h"

struct block block_of(long count, int workers, int id)
{
    /* TODO(task 2): find where this worker's block starts and ends. */
    (void)count;
    (void)workers;
    (void)id;
    return (struct block){0, 0};
}

long block_sum(const struct series *series, struct block block)
{
    /* TODO(task 2): add up the block's terms. */
    (void)series;
    (void)block;
    return 0;
}
