/* A transpose that turns this rank's rows first, and exchanges the blocks in place. */
#include "transpose.h"

#include "local.h"

void transpose(const double *a, int height, int width, double *t, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    const int columns = size * width;
    double *turned = allocate(columns * height, sizeof *turned);
    for (int k = 0; k < columns * height; k++)
        turned[k] = a[k % height * columns + k / height];
    MPI_Alltoall(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, turned, height * width, MPI_DOUBLE, comm);
    for (int k = 0; k < columns * height; k++) {
        const int column = k / height;
        t[(column % width * size + column / width) * height + k % height] = turned[k];
    }
    free(turned);
}
