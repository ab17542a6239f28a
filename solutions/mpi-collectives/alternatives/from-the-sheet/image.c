/* Scatters an image in strips, counts its grey levels, and recolours it. */
#include "image.h"

void image_scatter(const unsigned char *image, const int *counts, const int *displacements,
                   unsigned char *strip, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Scatterv(image, counts, displacements, MPI_UNSIGNED_CHAR, strip, counts[rank],
                 MPI_UNSIGNED_CHAR, root, comm);
}

void image_histogram(const unsigned char *strip, int count, long *histogram, int root,
                     MPI_Comm comm)
{
    long mine[LEVELS] = {0};
    for (int i = 0; i < count; i++)
        mine[strip[i]]++;
    MPI_Reduce(mine, histogram, LEVELS, MPI_LONG, MPI_SUM, root, comm);
}

void image_recolour(unsigned char *strip, unsigned char *curve, const int *counts,
                    const int *displacements, unsigned char *image, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Bcast(curve, LEVELS, MPI_UNSIGNED_CHAR, root, comm);
    for (int i = 0; i < counts[rank]; i++)
        strip[i] = curve[strip[i]];
    MPI_Gatherv(strip, counts[rank], MPI_UNSIGNED_CHAR, image, counts, displacements,
                MPI_UNSIGNED_CHAR, root, comm);
}
