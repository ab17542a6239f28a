/* Cuts the plate into strips, and puts it together again. */
#include "heat.h"

#include <string.h>

enum {
    TAG_SPAN,
    TAG_ROWS
};

struct span cut(int n, int pieces, int piece)
{
    const int first = n * piece / pieces;
    return (struct span){first, n * (piece + 1) / pieces - first};
}

void gather_strips(const struct part *strip, struct part *whole, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int stride = row_stride(strip);
    int span[2] = {strip->rows.first, strip->rows.count};
    if (rank != root) {
        MPI_Send(span, 2, MPI_INT, root, TAG_SPAN, comm);
        MPI_Send(cell(strip, 0, -1), span[1] * stride, MPI_DOUBLE, root, TAG_ROWS, comm);
        return;
    }
    memcpy(cell(whole, span[0], -1), cell(strip, 0, -1), sizeof(double) * span[1] * stride);
    for (int other = 0; other < size; other++) {
        if (other == root)
            continue;
        MPI_Recv(span, 2, MPI_INT, other, TAG_SPAN, comm, MPI_STATUS_IGNORE);
        MPI_Recv(cell(whole, span[0], -1), span[1] * stride, MPI_DOUBLE, other, TAG_ROWS, comm,
                 MPI_STATUS_IGNORE);
    }
}
