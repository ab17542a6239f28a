/* The ranks keep step: each gives up one micro-batch and takes the next in a single call. */
#include "pipeline.h"

void pipeline_run(long *items, int count, int batch, stage_function *stage, MPI_Comm comm)
{
    int rank;
    int size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    long *held = items;
    int held_count = 0;
    do {
        long *next = held + held_count;
        const int left = count - (int)(next - items);
        const int next_count = left < batch ? left : batch;
        const int to = held_count > 0 && rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
        const int from = next_count > 0 && rank > 0 ? rank - 1 : MPI_PROC_NULL;
        MPI_Sendrecv(held, held_count, MPI_LONG, to, 0, next, next_count, MPI_LONG, from, 0, comm,
                     MPI_STATUS_IGNORE);
        if (next_count > 0)
            stage(next, next_count);
        held = next;
        held_count = next_count;
    } while (held_count > 0);
}
