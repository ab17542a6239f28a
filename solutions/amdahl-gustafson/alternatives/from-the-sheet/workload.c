/* Runs the chain on one thread, then the items in a parallel loop with two reductions. */
#include "workload.h"

#include <omp.h>

struct scores workload_parallel(const struct workload *workload, int threads)
{
    uint64_t key = workload->seed;
    for (long link = 0; link < workload->links; link++)
        key = workload->step(key);

    uint64_t sum = 0, lowest = UINT64_MAX;
#pragma omp parallel for num_threads(threads) reduction(+ : sum) reduction(min : lowest)
    for (long item = 0; item < workload->items; item++) {
        uint64_t score = workload->step(key + item);
        sum += score;
        if (score < lowest)
            lowest = score;
    }
    return (struct scores){sum, lowest};
}
