/* Two threads on two cores, for the benchmark. */
#ifndef PAIR_H
#define PAIR_H

#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

static inline void expect_zero(int error, const char *what)
{
    if (error != 0)
        errx(1, "cannot %s: %s", what, strerror(error));
}

/* Lets a little time pass, without touching shared memory. */
static inline void delay(unsigned steps)
{
    for (volatile unsigned left = steps; left > 0; left--)
        continue;
}

/* Calls both functions at the same time, and returns when both have. */
static inline void run_pair(void *(*first)(void *), void *(*second)(void *), void *argument)
{
    pthread_t threads[2];
    expect_zero(pthread_create(&threads[0], NULL, first, argument), "start a thread");
    expect_zero(pthread_create(&threads[1], NULL, second, argument), "start a thread");
    timing_pin_threads(2);
    for (int i = 0; i < 2; i++)
        expect_zero(pthread_join(threads[i], NULL), "join a thread");
}

#endif
