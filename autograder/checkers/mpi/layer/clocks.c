/* A rank's clock moves by a tick at each look, and jumps over a sleep. */
#include "checkers/core/libc/clocks.h"

#include "calls.h"
#include "polls.h"

enum {
    TICK_NANOSECONDS = 1000000
};

const int64_t virtual_time_start = 0;
static int64_t elapsed_nanoseconds;

int64_t virtual_time_read(const void *caller, const void *frame)
{
    (void)caller, (void)frame;
    polls_note_change();
    return elapsed_nanoseconds += TICK_NANOSECONDS;
}

void virtual_time_sleep(const char *call, struct timespec length, const void *caller,
                        const void *frame)
{
    (void)call, (void)caller, (void)frame;
    elapsed_nanoseconds += (int64_t)length.tv_sec * BILLION + length.tv_nsec;
}

double MPI_Wtime(void)
{
    return (double)virtual_time_read(NULL, NULL) / BILLION;
}
