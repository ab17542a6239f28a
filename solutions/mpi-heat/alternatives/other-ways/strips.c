/* The first pieces take the remainder. The gather uses messages, and sends no frame cell. */
#include "heat.h"

#include <string.h>

struct span cut(int n, int pieces, int piece)
{
    const int extra = n % pieces;
    return (struct span){piece * (n / pieces) + (piece < extra ? piece : extra),
                         n / pieces + (piece < extra)};
}

static MPI_Datatype rows_type(const struct part *part, int rows)
{
    MPI_Datatype type;
    MPI_Type_vector(rows, part->columns.count, row_stride(part), MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    return type;
}

void gather_strips(const struct part *strip, struct part *whole, int root, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    int place[2] = {strip->rows.first, strip->rows.count};
    if (rank != root) {
        MPI_Datatype type = rows_type(strip, place[1]);
        MPI_Send(place, 2, MPI_INT, root, 1, comm);
        MPI_Send(cell(strip, 0, 0), 1, type, root, 2, comm);
        MPI_Type_free(&type);
        return;
    }
    for (int row = 0; row < place[1]; row++)
        memcpy(cell(whole, place[0] + row, 0), cell(strip, row, 0),
               strip->columns.count * sizeof(double));
    for (int other = 0; other < size; other++) {
        if (other == root)
            continue;
        MPI_Recv(place, 2, MPI_INT, other, 1, comm, MPI_STATUS_IGNORE);
        MPI_Datatype type = rows_type(whole, place[1]);
        MPI_Recv(cell(whole, place[0], 0), 1, type, other, 2, comm, MPI_STATUS_IGNORE);
        MPI_Type_free(&type);
    }
}
