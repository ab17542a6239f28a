/* Task 5: a merge sort. */
#include "sort.h"

#include <string.h>

/* Parts smaller than this are not worth a task. */
enum {
    CUTOFF = 512
};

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

static void merge_sort(int *values, int *scratch, int count, bool (*before)(int, int))
{
    if (count < 2)
        return;
    const int half = count / 2;
    if (count < CUTOFF) {
        merge_sort(values, scratch, half, before);
        merge_sort(values + half, scratch + half, count - half, before);
    } else {
        /* The halves run at once, so each needs its own part of scratch. */
#pragma omp task
        merge_sort(values, scratch, half, before);
#pragma omp task
        merge_sort(values + half, scratch + half, count - half, before);
#pragma omp taskwait
    }
    merge(values, scratch, half, count, before);
}

void sort(int *values, int *scratch, int count, bool (*before)(int one, int other))
{
    /* One thread makes the first call. The others take tasks while they wait at the barrier. */
#pragma omp parallel
#pragma omp single
    merge_sort(values, scratch, count, before);
}
