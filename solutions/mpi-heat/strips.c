/* Cuts the plate into strips, and puts it together again. */
#include "heat.h"

#include <stdio.h>
#include <stdlib.h>

struct span cut(int n, int pieces, int piece)
{
    /* Rounding the boundaries, not the heights, spreads the remainder and loses no row. */
    const int first = n * piece / pieces;
    const int next = n * (piece + 1) / pieces;
    return (struct span){first, next - first};
}

static int *allocate_ints(int count, MPI_Comm comm)
{
    int *ints = calloc(count, sizeof *ints);
    if (!ints) {
        perror("cannot hold a number for each rank");
        MPI_Abort(comm, 1);
    }
    return ints;
}

void gather_strips(const struct part *strip, struct part *whole, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int *counts = allocate_ints(size, comm);
    int *starts = allocate_ints(size, comm);

    /* With their frame cells, the rows are one run of memory, both here and in whole. */
    const int count = strip->rows.count * row_stride(strip);
    const int start = strip->rows.first * row_stride(strip);
    MPI_Gather(&count, 1, MPI_INT, counts, 1, MPI_INT, root, comm);
    MPI_Gather(&start, 1, MPI_INT, starts, 1, MPI_INT, root, comm);
    double *target = rank == root ? cell(whole, 0, -1) : NULL;
    MPI_Gatherv(cell(strip, 0, -1), count, MPI_DOUBLE, target, counts, starts, MPI_DOUBLE, root,
                comm);
    free(counts);
    free(starts);
}
