/* No alignment at all: records so far apart that no start can bring two into one line. */
#include "counters.h"
#include "layout.h"

#include <stdatomic.h>
#include <stdlib.h>

struct record {
    atomic_long count;
    atomic_long sum;
    atomic_long squares;
    char gap[LINE_BYTES];
};

struct counters {
    int threads;
    char gap[LINE_BYTES];
    struct record records[];
};

struct counters *counters_create(int threads)
{
    struct counters *counters =
        calloc(1, sizeof *counters + (size_t)threads * sizeof(struct record));
    if (counters)
        counters->threads = threads;
    return counters;
}

void counters_destroy(struct counters *counters)
{
    free(counters);
}

/* Only one thread writes a record, so a load and a store are enough. */
static void increase(atomic_long *total, long amount)
{
    const long before = atomic_load_explicit(total, memory_order_relaxed);
    atomic_store_explicit(total, before + amount, memory_order_relaxed);
}

void counters_add(struct counters *counters, int thread, long value)
{
    increase(&counters->records[thread].count, 1);
    increase(&counters->records[thread].sum, value);
    increase(&counters->records[thread].squares, value * value);
}

struct totals counters_read(struct counters *counters)
{
    struct totals totals = {0};
    for (int thread = 0; thread < counters->threads; thread++) {
        totals.count += counters->records[thread].count;
        totals.sum += counters->records[thread].sum;
        totals.squares += counters->records[thread].squares;
    }
    return totals;
}
