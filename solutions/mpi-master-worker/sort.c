/* A merge sort up a tree of ranks. */
#include "sort.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_LIST = 0
};

/* malloc(0) may give NULL, which would look like a failure. */
static struct list new_list(int count)
{
    long *values = malloc((count > 0 ? count : 1) * sizeof *values);
    if (!values)
        err(1, "cannot hold %d values", count);
    return (struct list){values, count};
}

/* Frees both lists. */
static struct list merge(struct list left, struct list right, compare_function *compare)
{
    const struct list both = new_list(left.count + right.count);
    int i = 0;
    int j = 0;
    for (int k = 0; k < both.count; k++) {
        if (j == right.count || (i < left.count && compare(&left.values[i], &right.values[j]) <= 0))
            both.values[k] = left.values[i++];
        else
            both.values[k] = right.values[j++];
    }
    free(left.values);
    free(right.values);
    return both;
}

/* A probe gives the length. To send that ahead would cost a round. */
static struct list receive_list(int child, MPI_Comm comm)
{
    MPI_Status status;
    int count;
    MPI_Probe(child, TAG_LIST, comm, &status);
    MPI_Get_count(&status, MPI_LONG, &count);
    const struct list list = new_list(count);
    MPI_Recv(list.values, count, MPI_LONG, status.MPI_SOURCE, TAG_LIST, comm, MPI_STATUS_IGNORE);
    return list;
}

struct list tree_sort(const long *values, int count, compare_function *compare, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    struct list list = new_list(count);
    if (count > 0)
        memcpy(list.values, values, count * sizeof *values);
    qsort(list.values, count, sizeof *values, compare);

    /* The ranks that are left are the multiples of step. */
    for (int step = 1; step < size; step *= 2) {
        if (rank % (2 * step) != 0) {
            MPI_Send(list.values, list.count, MPI_LONG, rank - step, TAG_LIST, comm);
            free(list.values);
            return (struct list){NULL, 0};
        }
        if (rank + step < size)
            list = merge(list, receive_list(rank + step, comm), compare);
    }
    return list;
}
