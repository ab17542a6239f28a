/* Sharing out the terms of a sum. */
#include "series.h"

struct block block_of(long count, int workers, int id)
{
    /* Multiplying first spreads the remainder over the workers, where dividing would drop it. */
    return (struct block){id * count / workers, (id + 1) * count / workers};
}

long block_sum(const struct series *series, struct block block)
{
    long sum = 0;
    for (long index = block.first; index < block.end; index++)
        sum += series->term(index, series->context);
    return sum;
}
