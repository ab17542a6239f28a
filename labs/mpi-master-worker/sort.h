/* A merge sort up a tree of ranks. */
#ifndef SORT_H
#define SORT_H

#include <mpi.h>

/* As for qsort: each argument points to a long, and only the sign of the result counts. */
typedef int compare_function(const void *left, const void *right);

struct list {
    long *values; /* From malloc. It may be NULL if count is 0. */
    int count;
};

/* Task 3, in sort.c. All p ranks of comm call it, each with values of its own. Counts differ from
 * rank to rank, and may be 0 or very large. Rank 0 gets all the values, in the order that compare
 * gives, and its caller frees them. The other ranks get {NULL, 0}. `values` stays as it was. Free
 * anything else that you allocate.
 *
 * comm need not be MPI_COMM_WORLD. Use none of MPI's collectives, and do not count on a send being
 * buffered. A rank may call it again at once, while others are still in the call before.
 *
 * It takes at most ceil(log2(p)) rounds. In one round, a rank can send one message and receive one.
 * If every rank has n values, none calls compare more than 2n ceil(log2(n)) + 3np times: enough to
 * qsort its own and merge what it receives, but not to sort everything again. */
struct list tree_sort(const long *values, int count, compare_function *compare, MPI_Comm comm);

#endif
