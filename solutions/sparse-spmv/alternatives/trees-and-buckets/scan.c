/* Task 1 by sweeps up and down a tree, padded to a power of two. */
#include "scan.h"

#include <stdlib.h>

void exclusive_scan(const int *counts, int length, int *offsets)
{
    long size = 1;
    while (size <= length)
        size *= 2;
    int *tree = malloc((size_t)size * sizeof *tree);
    if (!tree)
        abort();
#pragma omp parallel
    {
#pragma omp for
        for (long i = 0; i < size; i++)
            tree[i] = i < length ? counts[i] : 0;
        for (long gap = 1; gap < size; gap *= 2) {
#pragma omp for
            for (long i = 2 * gap - 1; i < size; i += 2 * gap)
                tree[i] += tree[i - gap];
        }
#pragma omp single
        tree[size - 1] = 0;
        for (long gap = size / 2; gap > 0; gap /= 2) {
#pragma omp for
            for (long i = 2 * gap - 1; i < size; i += 2 * gap) {
                const int left = tree[i - gap];
                tree[i - gap] = tree[i];
                tree[i] += left;
            }
        }
#pragma omp for
        for (long i = 0; i <= length; i++)
            offsets[i] = tree[i];
    }
    free(tree);
}
