/* One run of a whole program, within the time that is left. */
#ifndef LABKIT_MPI_PROGRAM_RUN_H
#define LABKIT_MPI_PROGRAM_RUN_H

#include "world.h"

/* In place of a file for the ranks' output. */
enum {
    SHOW_OUTPUT = -1,
    DROP_OUTPUT = -2
};

struct run {
    long steps; /* In each, a rank runs until it has to wait. */
    bool is_cut_short;

    /* What the ranks did for most of the time, if it was cut short. */
    bool only_polled;
    bool one_computed;      /* That is world.running. */
    uintptr_t computing_at; /* Its line, if a picture is wanted; or 0. */
};

/* Comes once, before any run. `arguments` is the referee's own path, then the command. */
void program_run_prepare(char *const *arguments, int size);

/* Starts the ranks, runs them and ends them. A fault is left in the world. `purpose` is for the
 * progress line. */
struct run program_run(uint64_t order, int output, const char *purpose);

#endif
