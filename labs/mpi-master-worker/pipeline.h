/* A pipeline with one stage on each rank. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include <mpi.h>

/* This rank's stage. It changes count items in place. */
typedef void stage_function(long *items, int count);

/* Task 4, in pipeline.c. All p ranks of comm call it with the same count, which may be 0, and the
 * same batch, which is from 1 to a million and may exceed count. On every rank, items is room for
 * count longs. At the start it holds the inputs on rank 0, and garbage elsewhere. At the end, on
 * rank p - 1, it holds what the stages of ranks 0, 1, ... p - 1 have made of them; elsewhere,
 * anything.
 *
 * The items are cut, in order, into m micro-batches of `batch`; the last may be shorter. Each rank
 * calls its stage once for each of them, in order. There may be more of them than there are tags.
 *
 * comm need not be MPI_COMM_WORLD. Use none of MPI's collectives, do not count on a send being
 * buffered, and free whatever you allocate.
 *
 * If only the stages take time, one step for `batch` items, it ends within m + p - 1 steps.
 * If only the messages do, it takes at most m + p - 2 rounds, for m of 1 or more. In one round, a
 * rank can send one message and receive one. Empty messages count, but not those to MPI_PROC_NULL.
 */
void pipeline_run(long *items, int count, int batch, stage_function *stage, MPI_Comm comm);

#endif
