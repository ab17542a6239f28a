/* Running totals in records that alignas pads to a line, in a block from aligned_alloc. */
#include "counters.h"
#include "layout.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

/* The fields are atomic because counters_read may look while their thread is adding. */
struct record {
    alignas(LINE_BYTES) atomic_long count;
    atomic_long sum;
    atomic_long squares;
};

struct counters {
    int threads;
    struct record *records;
};

struct counters *counters_create(int threads)
{
    struct counters *counters = malloc(sizeof *counters);
    struct record *records = aligned_alloc(LINE_BYTES, (size_t)threads * sizeof *records);
    if (!counters || !records) {
        free(counters);
        free(records);
        return NULL;
    }
    for (int thread = 0; thread < threads; thread++) {
        atomic_init(&records[thread].count, 0);
        atomic_init(&records[thread].sum, 0);
        atomic_init(&records[thread].squares, 0);
    }
    *counters = (struct counters){threads, records};
    return counters;
}

void counters_destroy(struct counters *counters)
{
    free(counters->records);
    free(counters);
}

void counters_add(struct counters *counters, int thread, long value)
{
    struct record *own = &counters->records[thread];
    atomic_fetch_add(&own->count, 1);
    atomic_fetch_add(&own->sum, value);
    atomic_fetch_add(&own->squares, value * value);
}

struct totals counters_read(struct counters *counters)
{
    struct totals totals = {0};
    for (int thread = 0; thread < counters->threads; thread++) {
        totals.count += atomic_load(&counters->records[thread].count);
        totals.sum += atomic_load(&counters->records[thread].sum);
        totals.squares += atomic_load(&counters->records[thread].squares);
    }
    return totals;
}
