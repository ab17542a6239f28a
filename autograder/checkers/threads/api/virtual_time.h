/* The program's clocks. They all show the model's time, so sleeping costs nothing. */
#ifndef LABKIT_VIRTUAL_TIME_H
#define LABKIT_VIRTUAL_TIME_H

#include <stdint.h>
#include <time.h>

/* A moment on the program's clocks, as a deadline for the scheduler. Ends the schedule if it is
 * malformed. */
int64_t virtual_time_deadline(const struct timespec *moment);

#endif
