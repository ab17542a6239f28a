/* A pipeline with one stage on each rank. */
#include "pipeline.h"

enum {
    TAG_ITEMS = 0
};

/* NOLINTBEGIN(*.MPI-Checker): it does not know that a null request may be waited for. */
void pipeline_run(long *items, int count, int batch, stage_function *stage, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    const int before = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    const int after = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;

    /* A send is waited for only after the next receive, so that the two share a round. */
    MPI_Request sending = MPI_REQUEST_NULL;
    for (int start = 0; start < count; start += batch) {
        const int length = count - start < batch ? count - start : batch;
        MPI_Recv(items + start, length, MPI_LONG, before, TAG_ITEMS, comm, MPI_STATUS_IGNORE);
        MPI_Wait(&sending, MPI_STATUS_IGNORE);
        stage(items + start, length);
        MPI_Isend(items + start, length, MPI_LONG, after, TAG_ITEMS, comm, &sending);
    }
    MPI_Wait(&sending, MPI_STATUS_IGNORE);
}
/* NOLINTEND(*.MPI-Checker) */
