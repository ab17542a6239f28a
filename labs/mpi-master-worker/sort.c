/* A merge sort up a tree of ranks. */
#include "sort.h"

#include <stdlib.h>
#include <string.h>

struct list tree_sort(const long *values, int count, compare_function *compare, MPI_Comm comm)
{
    /* TODO(task 3): sort a copy of your values, merge in each child's list, and pass it all up. */
    (void)values, (void)count, (void)compare, (void)comm;
    return (struct list){NULL, 0};
}
