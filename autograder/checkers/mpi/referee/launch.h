/* Starts the program through the real mpiexec, has it fork the ranks, and ends them. */
#ifndef LABKIT_MPI_LAUNCH_H
#define LABKIT_MPI_LAUNCH_H

#include "lib/text.h"

/* `launcher` is this program's path: mpi.exec, beside it, holds the mpiexec command. Both return
 * false, with the cause and the remedy in `why`, if they fail. */
bool launch_program(const char *launcher, char *const *command, struct text *why);

/* Adds ranks until there are `count`. files holds rank 0's input, the others' input, and the two
 * outputs. */
bool launch_ranks(int count, const int *files, struct text *why);

/* Kills the ranks, so that launch_ranks forks new ones. */
void launch_kill_ranks(void);

/* The processes wait only while their pipes and sockets are open. This keeps them so across an
 * exec. */
void launch_keep_open(void);

/* Kills the ranks and mpiexec. It follows every launch_program, whether that succeeded or not. */
void launch_end(void);

#endif
