/* A transpose with no packing: datatypes say where each block lies. */
#include "transpose.h"

/* count items that lie stride items apart. The next such starts `step` doubles further on. */
static MPI_Datatype strided(int count, int stride, MPI_Datatype item, int step)
{
    MPI_Datatype vector;
    MPI_Datatype resized;
    MPI_Type_vector(count, 1, stride, item, &vector);
    MPI_Type_create_resized(vector, 0, step * (MPI_Aint)sizeof(double), &resized);
    MPI_Type_commit(&resized);
    MPI_Type_free(&vector);
    return resized;
}

void transpose(const double *a, int height, int width, double *t, MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    if (height == 0 || width == 0)
        return;
    MPI_Datatype column_of_a = strided(height, size * width, MPI_DOUBLE, 1);
    MPI_Datatype run;
    MPI_Type_contiguous(height, MPI_DOUBLE, &run);
    MPI_Datatype block_of_t = strided(width, size, run, height);
    MPI_Alltoall(a, width, column_of_a, t, 1, block_of_t, comm);
    MPI_Type_free(&column_of_a);
    MPI_Type_free(&run);
    MPI_Type_free(&block_of_t);
}
