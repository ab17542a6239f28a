/* Task 1: a parallel exclusive scan. */
#include "scan.h"

#include <omp.h>

void exclusive_scan(const int *counts, int length, int *offsets)
{
    /* TODO(task 1): sum each thread's block, find where each block starts, then scan the blocks. */
    (void)counts;
    (void)length;
    (void)offsets;
}
