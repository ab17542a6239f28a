/* Transposes a matrix spread by rows, with one all-to-all. */
#include "transpose.h"

#include "local.h"

void transpose(const double *a, int height, int width, double *t, MPI_Comm comm)
{
    int p;
    MPI_Comm_size(comm, &p);
    int n = height * width;
    double *out = allocate(p * n, sizeof(double));
    double *in = allocate(p * n, sizeof(double));
    for (int r = 0; r < p; r++)
        for (int i = 0; i < height; i++)
            for (int j = 0; j < width; j++)
                out[r * n + i * width + j] = a[i * p * width + r * width + j];
    MPI_Alltoall(out, n, MPI_DOUBLE, in, n, MPI_DOUBLE, comm);
    for (int r = 0; r < p; r++)
        for (int i = 0; i < height; i++)
            for (int j = 0; j < width; j++)
                t[j * p * height + r * height + i] = in[r * n + i * width + j];
    free(out);
    free(in);
}
