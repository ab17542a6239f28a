/* Task 2: sharing out the terms. series.h says what each function must do. */
#include "series.h"

struct block block_of(long count, int workers, int id)
{
    return (struct block){id * count / workers, (id + 1) * count / workers};
}

long block_sum(const struct series *series, struct block block)
{
    long sum = 0;
    for (long index = block.first; index < block.end; index++)
        sum += series->term(index, series->context);
    return sum;
}
