/* The upper half of the ranks folds onto the lower, again and again. One array grows, and is merged
 * into from its far end. */
#include "sort.h"

#include <err.h>
#include <stdlib.h>

static long *resize(long *values, int count)
{
    values = realloc(values, ((size_t)count + 1) * sizeof *values);
    if (!values)
        err(1, "cannot hold %d values", count);
    return values;
}

static void merge_from(int source, struct list *list, compare_function *compare, MPI_Comm comm)
{
    MPI_Status status;
    int theirs;
    MPI_Probe(source, 0, comm, &status);
    MPI_Get_count(&status, MPI_LONG, &theirs);
    long *incoming = resize(NULL, theirs);
    MPI_Recv(incoming, theirs, MPI_LONG, source, 0, comm, MPI_STATUS_IGNORE);

    int mine = list->count;
    list->count += theirs;
    long *values = list->values = resize(list->values, list->count);
    for (int place = list->count - 1; theirs > 0; place--) {
        if (mine > 0 && compare(&values[mine - 1], &incoming[theirs - 1]) > 0)
            values[place] = values[--mine];
        else
            values[place] = incoming[--theirs];
    }
    free(incoming);
}

struct list tree_sort(const long *values, int count, compare_function *compare, MPI_Comm comm)
{
    int rank;
    int left;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &left);
    struct list list = {resize(NULL, count), count};
    for (int i = 0; i < count; i++)
        list.values[i] = values[i];
    qsort(list.values, count, sizeof *values, compare);

    while (left > 1 && rank < left) {
        const int staying = (left + 1) / 2;
        if (rank >= staying)
            MPI_Send(list.values, list.count, MPI_LONG, rank - staying, 0, comm);
        else if (rank + staying < left)
            merge_from(rank + staying, &list, compare, comm);
        left = staying;
    }
    if (rank == 0)
        return list;
    free(list.values);
    return (struct list){NULL, 0};
}
