/* Scatter and gather with no packed copy: a datatype picks each rank's elements out of the array.
 */
#include "transfer.h"

#include <stdlib.h>

static MPI_Datatype elements_of(struct distribution line, int rank, MPI_Comm comm)
{
    const int count = (int)map_count(line, rank);
    int *places = malloc(((size_t)count + 1) * sizeof *places);
    if (!places) {
        MPI_Abort(comm, 1);
        abort();
    }
    for (int i = 0; i < count; i++)
        places[i] = (int)map_global(line, rank, i);
    MPI_Datatype type;
    MPI_Type_create_indexed_block(count, 1, places, MPI_DOUBLE, &type);
    MPI_Type_commit(&type);
    free(places);
    return type;
}

void scatter(struct distribution line, const double *whole, double *part, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Request request;
    MPI_Irecv(part, (int)map_count(line, rank), MPI_DOUBLE, root, 0, comm, &request);
    for (int peer = 0; rank == root && peer < line.p; peer++) {
        MPI_Datatype type = elements_of(line, peer, comm);
        MPI_Send(whole, map_count(line, peer) > 0, type, peer, 0, comm);
        MPI_Type_free(&type);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void gather(struct distribution line, const double *part, double *whole, int root, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Request request;
    MPI_Isend(part, (int)map_count(line, rank), MPI_DOUBLE, root, 0, comm, &request);
    for (int peer = 0; rank == root && peer < line.p; peer++) {
        MPI_Datatype type = elements_of(line, peer, comm);
        MPI_Recv(whole, map_count(line, peer) > 0, type, peer, 0, comm, MPI_STATUS_IGNORE);
        MPI_Type_free(&type);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}
