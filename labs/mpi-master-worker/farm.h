/* A task farm. Rank 0 of comm is the master, and the other w ranks are its workers; w is at
 * least 1. The master calls farm_master or farm_guided while every worker calls farm_worker.
 *
 * comm need not be MPI_COMM_WORLD, so do not use that in its place. Use none of MPI's collectives,
 * do not count on a send being buffered, and free whatever you allocate. */
#ifndef FARM_H
#define FARM_H

#include <mpi.h>

/* These are the only messages, and all are of MPI_LONG. Any long can be an input or a result. */
enum farm_tag {
    TAG_WORK = 1,   /* To a worker: a chunk, which is the inputs of one task or more. */
    TAG_RESULT = 2, /* To the master: the results of one chunk, in the order of its inputs. */
    TAG_STOP = 3    /* To a worker, and empty: there is no more work. */
};

/* Does one task. Some take far longer than others, and nobody knows which beforehand. */
typedef long task_function(long input);

/* Task 1, in worker.c. Answers each chunk, however long, with one message, and calls solve once for
 * each input. Returns when it has received TAG_STOP, which may be the first message. */
void farm_worker(task_function *solve, MPI_Comm comm);

/* Task 2, in master.c. Sets results[i] to the result for inputs[i], for each i below count, and
 * stops every worker. count may be 0. The tasks are cut, in order, into chunks of `chunk`, which is
 * from 1 to a million and may exceed count; the last chunk may be shorter. Each is sent once.
 *
 * Balance: if only solve takes time, the farm ends within 1/w of the time of all the tasks, plus
 * the time of the longest chunk. That holds if no worker is idle while some chunk has yet to be
 * started. */
void farm_master(const long *inputs, long *results, int count, int chunk, MPI_Comm comm);

/* Task 5 (stretch), in master.c. The same, but it chooses the chunks, and sends at most
 * 2w ceil(log2(count + 1)) of them. If no task takes more than twice as long as another, it ends
 * within 1/w of the time of all the tasks, plus the time of the longest single task. */
void farm_guided(const long *inputs, long *results, int count, MPI_Comm comm);

#endif
