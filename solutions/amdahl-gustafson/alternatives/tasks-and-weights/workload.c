/* A task for each item, which holds a lock only to add its score. */
#include "workload.h"

struct scores workload_parallel(const struct workload *workload, int threads)
{
    struct scores all = {0, UINT64_MAX};
#pragma omp parallel num_threads(threads)
#pragma omp single
    {
        uint64_t key = workload->seed;
        for (long link = 0; link < workload->links; link++)
            key = workload->step(key);

        for (long item = 0; item < workload->items; item++) {
#pragma omp task
            {
                const uint64_t score = workload->step(key + (uint64_t)item);
#pragma omp critical
                {
                    all.sum += score;
                    all.lowest = score < all.lowest ? score : all.lowest;
                }
            }
        }
    }
    return all;
}
