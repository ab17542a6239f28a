/* Task 1: a parallel exclusive scan. */
#include "scan.h"

#include <omp.h>

void exclusive_scan(const int *counts, int length, int *offsets)
{
    int totals[omp_get_max_threads()];
    offsets[0] = 0;
#pragma omp parallel
    {
        const int me = omp_get_thread_num();
        const int team = omp_get_num_threads();
        const int begin = (int)((long)length * me / team);
        const int end = (int)((long)length * (me + 1) / team);
        int sum = 0;
        for (int i = begin; i < end; i++) {
            sum += counts[i];
            offsets[i + 1] = sum;
        }
        totals[me] = sum;
#pragma omp barrier
        int start = 0;
        for (int t = 0; t < me; t++)
            start += totals[t];
        for (int i = begin; i < end; i++)
            offsets[i + 1] += start;
    }
}
