/* A merge sort up a tree of ranks. */
#include "sort.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static long *resize(long *values, int count)
{
    values = realloc(values, ((size_t)count + 1) * sizeof *values);
    if (!values)
        err(1, "cannot hold %d values", count);
    return values;
}

/* Receives a list, and merges it into `mine` from the back. */
static void merge_from(struct list *mine, int source, compare_function *compare, MPI_Comm comm)
{
    MPI_Status status;
    int count;
    MPI_Probe(source, 0, comm, &status);
    MPI_Get_count(&status, MPI_LONG, &count);
    long *theirs = resize(NULL, count);
    MPI_Recv(theirs, count, MPI_LONG, source, 0, comm, MPI_STATUS_IGNORE);
    int i = mine->count - 1;
    int j = count - 1;
    mine->count += count;
    mine->values = resize(mine->values, mine->count);
    for (int k = mine->count - 1; j >= 0; k--) {
        if (i >= 0 && compare(&mine->values[i], &theirs[j]) > 0)
            mine->values[k] = mine->values[i--];
        else
            mine->values[k] = theirs[j--];
    }
    free(theirs);
}

struct list tree_sort(const long *values, int count, compare_function *compare, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    struct list mine = {resize(NULL, count), count};
    memcpy(mine.values, values, count * sizeof *values);
    qsort(mine.values, count, sizeof *values, compare);
    for (int step = 1; step < size; step *= 2) {
        if (rank % (2 * step) != 0) {
            MPI_Send(mine.values, mine.count, MPI_LONG, rank - step, 0, comm);
            free(mine.values);
            return (struct list){NULL, 0};
        }
        if (rank + step < size)
            merge_from(&mine, rank + step, compare, comm);
    }
    return mine;
}
