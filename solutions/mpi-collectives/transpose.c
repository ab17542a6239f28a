/* A transpose across ranks. */
#include "transpose.h"

#include "local.h"

void transpose(const double *a, int height, int width, double *t, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int block = height * width;
    double *outgoing = allocate(size * block, sizeof *outgoing);
    double *incoming = allocate(size * block, sizeof *incoming);

    /* MPI_Alltoall wants each peer's block in one piece, and in a it is spread over the rows. */
    for (int peer = 0; peer < size; peer++)
        for (int i = 0; i < height; i++)
            for (int j = 0; j < width; j++)
                outgoing[peer * block + i * width + j] = a[i * size * width + peer * width + j];

    MPI_Alltoall(outgoing, block, MPI_DOUBLE, incoming, block, MPI_DOUBLE, comm);

    /* The exchange moved whole blocks across the diagonal. Each has yet to be transposed itself. */
    for (int peer = 0; peer < size; peer++)
        for (int i = 0; i < height; i++)
            for (int j = 0; j < width; j++)
                t[j * size * height + peer * height + i] = incoming[peer * block + i * width + j];

    free(outgoing);
    free(incoming);
}
