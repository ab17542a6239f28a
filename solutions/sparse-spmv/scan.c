/* Task 1: a parallel exclusive scan. */
#include "scan.h"

#include <omp.h>

void exclusive_scan(const int *counts, int length, int *offsets)
{
    int block_total[omp_get_max_threads()];
#pragma omp parallel
    {
        const int thread = omp_get_thread_num();
        const int threads = omp_get_num_threads();
        const int first = (int)((long)length * thread / threads);
        const int end = (int)((long)length * (thread + 1) / threads);

        int total = 0;
        for (int i = first; i < end; i++)
            total += counts[i];
        block_total[thread] = total;

        /* A block's start depends on the totals of other threads. */
#pragma omp barrier
        int sum = 0;
        for (int earlier = 0; earlier < thread; earlier++)
            sum += block_total[earlier];

        for (int i = first; i < end; i++) {
            offsets[i] = sum;
            sum += counts[i];
        }
        if (thread == threads - 1)
            offsets[length] = sum;
    }
}
