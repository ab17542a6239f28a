/* Starts three threads, pins them over argv[1] cores, and says where each may run. */
#include "timing.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 3
};

static pthread_barrier_t done;

static void *wait_until_done(void *argument)
{
    pthread_barrier_wait(&done);
    return argument;
}

static cpu_set_t cores_of(pthread_t thread)
{
    cpu_set_t cores;
    if (pthread_getaffinity_np(thread, sizeof cores, &cores) != 0)
        abort();
    return cores;
}

int main(int argc, char **argv)
{
    pthread_t threads[THREADS];
    if (argc != 2 || pthread_barrier_init(&done, NULL, THREADS + 1) != 0)
        return 2;
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, wait_until_done, NULL) != 0)
            abort();
    timing_pin_threads((int)strtol(argv[1], NULL, 10));

    const cpu_set_t first = cores_of(threads[0]);
    for (int i = 0; i < THREADS; i++) {
        const cpu_set_t cores = cores_of(threads[i]);
        printf("%d %s, ", CPU_COUNT(&cores), CPU_EQUAL(&cores, &first) ? "first" : "other");
    }
    const cpu_set_t own = cores_of(pthread_self());
    printf("main %d\n", CPU_COUNT(&own));
    pthread_barrier_wait(&done);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
