/* One region for both parts, with the items dealt out by thread number. */
#include "workload.h"

#include <omp.h>

struct scores workload_parallel(const struct workload *workload, int threads)
{
    uint64_t key = workload->seed;
    struct scores all = {0, UINT64_MAX};
    omp_set_num_threads(threads);
#pragma omp parallel
    {
#pragma omp single
        for (long link = 0; link < workload->links; link++)
            key = workload->step(key);

        struct scores mine = {0, UINT64_MAX};
        for (long item = omp_get_thread_num(); item < workload->items;
             item += omp_get_num_threads()) {
            const uint64_t score = workload->step(key + (uint64_t)item);
            mine.sum += score;
            mine.lowest = score < mine.lowest ? score : mine.lowest;
        }
#pragma omp critical
        {
            all.sum += mine.sum;
            all.lowest = mine.lowest < all.lowest ? mine.lowest : all.lowest;
        }
    }
    return all;
}
