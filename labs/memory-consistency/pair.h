/* Two threads on two cores, for the benchmark. */
#ifndef PAIR_H
#define PAIR_H

#include <err.h>
#include <pthread.h>
#include <sched.h>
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

/* Left alone, the kernel may keep two new threads on one core for the whole of a short run. */
static inline pthread_t start_on_core(int index, void *(*body)(void *), void *argument)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        err(1, "cannot list the cores");
    index %= CPU_COUNT(&cores);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && index-- != 0)
            CPU_CLR(core, &cores);
    pthread_attr_t attributes;
    pthread_t thread;
    expect_zero(pthread_attr_init(&attributes), "prepare a thread");
    expect_zero(pthread_attr_setaffinity_np(&attributes, sizeof cores, &cores), "pin a thread");
    expect_zero(pthread_create(&thread, &attributes, body, argument), "start a thread");
    pthread_attr_destroy(&attributes);
    return thread;
}

/* Calls both functions at the same time, and returns when both have. */
static inline void run_pair(void *(*first)(void *), void *(*second)(void *), void *argument)
{
    const pthread_t threads[] = {start_on_core(0, first, argument),
                                 start_on_core(1, second, argument)};
    for (int i = 0; i < 2; i++)
        expect_zero(pthread_join(threads[i], NULL), "join a thread");
}

#endif
