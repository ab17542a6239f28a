/* Which run is drawn, and how its picture ends. These do nothing unless a picture is wanted. */
#ifndef LABKIT_MPI_PICTURES_H
#define LABKIT_MPI_PICTURES_H

#include "world.h"

/* Before each world of a test, and each order of a whole program. */
void pictures_start_run(void);

/* Draws the case that has just ended, if it teaches more than those before it. */
void pictures_end_case(void);

/* If the test has failed, draws that case instead. */
void pictures_end_test(void);

/* A whole program's log is drawn and trimmed whenever it has grown long. */
void pictures_keep_up(void);

/* Draws the rest of the run, if it is asked for, has failed, or has been drawn in part.
 * `computing_at` is the line of the rank that was running when the time was up, or 0. */
void pictures_end_program(bool is_asked_for, uintptr_t computing_at);

/* For a fault that is found after its run has been drawn. */
void pictures_add_fault(void);

#endif
