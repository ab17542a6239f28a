/* Task 5: a merge sort. */
#include "sort.h"

#include <string.h>

/* Makes one sorted run of two: the first `half` values, and the rest. */
static void merge(int *values, int *scratch, int half, int count, bool (*before)(int, int))
{
    int left = 0;
    int right = half;
    for (int i = 0; i < count; i++) {
        if (left == half || (right < count && before(values[right], values[left])))
            scratch[i] = values[right++];
        else
            scratch[i] = values[left++];
    }
    memcpy(values, scratch, (size_t)count * sizeof *values);
}

/* From the bottom up: the merges of one level are independent, so they make a parallel loop. */
void sort(int *values, int *scratch, int count, bool (*before)(int one, int other))
{
#pragma omp parallel
    for (int run = 1; run < count; run *= 2) {
#pragma omp for
        for (int start = 0; start < count - run; start += 2 * run) {
            const int length = count - start < 2 * run ? count - start : 2 * run;
            merge(values + start, scratch + start, run, length, before);
        }
    }
}
