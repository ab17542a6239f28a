/* A block of two lines for each thread, from posix_memalign, updated with OpenMP's atomics. */
#include "counters.h"
#include "layout.h"

#include <stdlib.h>

enum {
    BLOCK_BYTES = 2 * LINE_BYTES
};

struct counters {
    int threads;
    void *blocks[];
};

struct counters *counters_create(int threads)
{
    struct counters *counters = malloc(sizeof *counters + (size_t)threads * sizeof(void *));
    if (!counters)
        return NULL;
    for (counters->threads = 0; counters->threads < threads; counters->threads++) {
        void *block;
        if (posix_memalign(&block, BLOCK_BYTES, BLOCK_BYTES) != 0) {
            counters_destroy(counters);
            return NULL;
        }
        *(struct totals *)block = (struct totals){0};
        counters->blocks[counters->threads] = block;
    }
    return counters;
}

void counters_destroy(struct counters *counters)
{
    for (int thread = 0; thread < counters->threads; thread++)
        free(counters->blocks[thread]);
    free(counters);
}

static void increase(long *total, long amount)
{
#pragma omp atomic
    *total += amount;
}

static long look(const long *total)
{
    long value;
#pragma omp atomic read
    value = *total;
    return value;
}

void counters_add(struct counters *counters, int thread, long value)
{
    struct totals *own = counters->blocks[thread];
    increase(&own->count, 1);
    increase(&own->sum, value);
    increase(&own->squares, value * value);
}

struct totals counters_read(struct counters *counters)
{
    struct totals totals = {0};
    for (int thread = 0; thread < counters->threads; thread++) {
        const struct totals *record = counters->blocks[thread];
        totals.count += look(&record->count);
        totals.sum += look(&record->sum);
        totals.squares += look(&record->squares);
    }
    return totals;
}
