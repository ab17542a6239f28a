/* An image in strips, with the root working in place. */
#include "image.h"

#include <string.h>

void image_scatter(const unsigned char *image, const int *counts, const int *displacements,
                   unsigned char *strip, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == root)
        memcpy(strip, image + displacements[rank], (size_t)counts[rank]);
    MPI_Scatterv(image, counts, displacements, MPI_BYTE, rank == root ? MPI_IN_PLACE : strip,
                 counts[rank], MPI_BYTE, root, comm);
}

void image_histogram(const unsigned char *strip, int count, long *histogram, int root,
                     MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    long own[LEVELS];
    long *tally = rank == root ? histogram : own;
    memset(tally, 0, sizeof own);
    for (int i = 0; i < count; i++)
        tally[strip[i]]++;
    MPI_Reduce(rank == root ? MPI_IN_PLACE : tally, histogram, LEVELS, MPI_LONG, MPI_SUM, root,
               comm);
}

void image_recolour(unsigned char *strip, unsigned char *curve, const int *counts,
                    const int *displacements, unsigned char *image, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Bcast(curve, LEVELS, MPI_BYTE, root, comm);
    for (int i = 0; i < counts[rank]; i++)
        strip[i] = curve[strip[i]];
    if (rank == root)
        memcpy(image + displacements[rank], strip, (size_t)counts[rank]);
    MPI_Gatherv(rank == root ? MPI_IN_PLACE : strip, counts[rank], MPI_BYTE, image, counts,
                displacements, MPI_BYTE, root, comm);
}
