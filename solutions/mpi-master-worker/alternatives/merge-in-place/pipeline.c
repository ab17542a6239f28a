/* A pipeline with one stage on each rank. */
#include "pipeline.h"

/* NOLINTBEGIN(*.MPI-Checker): it does not know that a wait for a null request does nothing. */
void pipeline_run(long *items, int count, int batch, stage_function *stage, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int before = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int after = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
    MPI_Request sending = MPI_REQUEST_NULL;
    for (int first = 0; first < count; first += batch) {
        const int length = count - first < batch ? count - first : batch;
        MPI_Recv(items + first, length, MPI_LONG, before, 0, comm, MPI_STATUS_IGNORE);
        stage(items + first, length);
        MPI_Wait(&sending, MPI_STATUS_IGNORE);
        MPI_Isend(items + first, length, MPI_LONG, after, 0, comm, &sending);
    }
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
}
/* NOLINTEND(*.MPI-Checker) */
