/* A master that keeps a receive posted for each busy worker, and tests them in turn. It stops the
 * workers together at the end. */
#include "farm.h"

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>

/* NOLINTBEGIN(*.MPI-Checker): it knows neither tests nor loops of requests. */

static int free_worker(MPI_Request *answers, int size)
{
    for (int worker = 1;; worker = worker % (size - 1) + 1) {
        int done;
        MPI_Test(&answers[worker], &done, MPI_STATUS_IGNORE);
        if (done)
            return worker;
    }
}

static void deal(const long *inputs, long *results, int count, int chunk, bool shrinks,
                 MPI_Comm comm)
{
    int size;
    MPI_Comm_size(comm, &size);
    if (size < 2)
        errx(1, "a farm needs a worker");
    MPI_Request *answers = malloc(size * sizeof(MPI_Request));
    if (!answers)
        err(1, "cannot keep track of %d ranks", size);
    for (int rank = 0; rank < size; rank++)
        answers[rank] = MPI_REQUEST_NULL;

    for (int start = 0; start < count; start += chunk) {
        const int left = count - start;
        if (shrinks)
            chunk = left / (2 * (size - 1)) + 1;
        if (chunk > left)
            chunk = left;
        const int worker = free_worker(answers, size);
        MPI_Irecv(results + start, chunk, MPI_LONG, worker, TAG_RESULT, comm, &answers[worker]);
        MPI_Send(inputs + start, chunk, MPI_LONG, worker, TAG_WORK, comm);
    }
    for (int worker = 1; worker < size; worker++) {
        MPI_Wait(&answers[worker], MPI_STATUS_IGNORE);
        MPI_Send(NULL, 0, MPI_LONG, worker, TAG_STOP, comm);
    }
    free(answers);
}

/* NOLINTEND(*.MPI-Checker) */

void farm_master(const long *inputs, long *results, int count, int chunk, MPI_Comm comm)
{
    deal(inputs, results, count, chunk, false, comm);
}

void farm_guided(const long *inputs, long *results, int count, MPI_Comm comm)
{
    deal(inputs, results, count, 0, true, comm);
}
