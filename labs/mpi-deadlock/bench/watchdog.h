/* Ends a rank that hangs on plain MPI, for run.c and bench.c. It is only a timer: it cannot tell a
 * deadlock from a slow machine, as the checker of `make test` can. */
#ifndef WATCHDOG_H
#define WATCHDOG_H

#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char watchdog_words[200];

static inline void watchdog_bark(int signal_number)
{
    (void)signal_number;
    const ssize_t written = write(STDERR_FILENO, watchdog_words, strlen(watchdog_words));
    /* The first rank to end takes the others with it, so give them time to speak. */
    if (written > 0)
        sleep(1);
    _exit(1);
}

/* Unless watchdog_stop comes within `seconds`, says that this rank is stuck in `place`, and exits.
 */
static inline void watchdog_start(unsigned seconds, const char *place, long bytes)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    snprintf(watchdog_words, sizeof watchdog_words,
             "Rank %d is still in %s after %u s, with %ld bytes. Giving up.\n", rank, place,
             seconds, bytes);
    signal(SIGALRM, watchdog_bark);
    alarm(seconds);
}

static inline void watchdog_stop(void)
{
    alarm(0);
}

#endif
