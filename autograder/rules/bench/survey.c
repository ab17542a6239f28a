/* Says whether this machine can show what a benchmark is there to show.
 * Usage: survey        prints the number of usable cores
 *        survey CORES  prints a line for each reason to doubt a benchmark that needs that many */
#include "timing.h"

#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const double probe_seconds = 0.2;
static const double least_idle_share = 0.8;

struct probe {
    pthread_t thread;
    int core;
    double share; /* Of its core's time, that it was given. */
};

static double thread_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void *spin(void *argument)
{
    struct probe *probe = argument;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(probe->core, &one);
    sched_setaffinity(0, sizeof one, &one);
    const double start = timing_now();
    const double used_before = thread_seconds();
    while (timing_now() - start < probe_seconds)
        continue;
    probe->share = (thread_seconds() - used_before) / (timing_now() - start);
    return NULL;
}

/* The share of its time that the busiest of those cores gives to a thread that wants it all. */
static double least_share(struct probe *probes, int count)
{
    for (int i = 0; i < count; i++) {
        const int error = pthread_create(&probes[i].thread, NULL, spin, &probes[i]);
        if (error != 0)
            errx(1, "cannot start a thread: %s", strerror(error));
    }
    double least = 1;
    for (int i = 0; i < count; i++) {
        pthread_join(probes[i].thread, NULL);
        least = probes[i].share < least ? probes[i].share : least;
    }
    return least;
}

/* Hardware threads of one core have the same list of siblings. */
static int count_real_cores(const struct probe *probes, int count)
{
    static char lists[CPU_SETSIZE][64];
    int real = 0;
    for (int i = 0; i < count; i++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list",
                 probes[i].core);
        FILE *file = fopen(path, "r");
        if (!file)
            return count;
        const char *list = fgets(lists[i], sizeof lists[i], file);
        fclose(file);
        int first = 0;
        while (list && strcmp(lists[first], list) != 0)
            first++;
        real += !list || first == i;
    }
    return real;
}

int main(int argc, char **argv)
{
    const int cores = timing_cores();
    if (argc < 2)
        return printf("%d\n", cores) < 0;
    const long needed = strtol(argv[1], NULL, 10);

    static struct probe probes[CPU_SETSIZE];
    int allowed = 0;
    cpu_set_t set;
    CPU_ZERO(&set);
    sched_getaffinity(0, sizeof set, &set);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &set))
            probes[allowed++].core = core;

    if (cores < needed)
        printf("Too few cores: this needs %ld, and %s %d.\n", needed,
               cores < allowed ? "the CPU quota allows" : "it may run on", cores);
    else if (allowed > 0 && count_real_cores(probes, allowed) < needed)
        printf("Too few cores: this needs %ld, and the %d here are hardware threads that share a "
               "cache.\n",
               needed, allowed);

    /* A moment's work by another program is no reason, so a bad sign must show twice. */
    const int tried = cores < allowed ? cores : allowed;
    double share = least_share(probes, tried);
    if (share < least_idle_share)
        share = least_share(probes, tried);
    if (share < least_idle_share)
        printf("The machine is busy: one core gave only %.0f percent of its time.\n", 100 * share);
    return 0;
}
