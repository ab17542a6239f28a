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

static void insertion_sort(int *values, int count, bool (*before)(int, int))
{
    for (int i = 1; i < count; i++) {
        const int value = values[i];
        int place = i;
        for (; place > 0 && before(value, values[place - 1]); place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

static void merge_sort(int *values, int *scratch, int count, bool (*before)(int, int))
{
    if (count <= 32) {
        insertion_sort(values, count, before);
        return;
    }
    const int half = count / 2;
#pragma omp taskgroup
    {
#pragma omp task
        merge_sort(values, scratch, half, before);
        merge_sort(values + half, scratch + half, count - half, before);
    }
    merge(values, scratch, half, count, before);
}

void sort(int *values, int *scratch, int count, bool (*before)(int one, int other))
{
#pragma omp parallel if (count > 1000)
#pragma omp master
    merge_sort(values, scratch, count, before);
}
