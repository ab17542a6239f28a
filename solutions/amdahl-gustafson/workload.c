/* The workload, on a team of threads. */
#include "workload.h"

struct scores workload_parallel(const struct workload *workload, int threads)
{
    /* Each link needs the one before it, so a second thread would have nothing to do. */
    uint64_t key = workload->seed;
    for (long link = 0; link < workload->links; link++)
        key = workload->step(key);

    /* All items take equally long, so equal blocks are balanced, and cheapest to hand out. */
    uint64_t sum = 0;
    uint64_t lowest = UINT64_MAX;
#pragma omp parallel for num_threads(threads) reduction(+ : sum) reduction(min : lowest)
    for (long item = 0; item < workload->items; item++) {
        const uint64_t score = workload->step(key + (uint64_t)item);
        sum += score;
        if (score < lowest)
            lowest = score;
    }
    return (struct scores){.sum = sum, .lowest = lowest};
}
