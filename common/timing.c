/* Clocks for benchmarks, and what they need to know of the machine. */
#include "timing.h"

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_RUNS = 99,
    MAX_CONTENDERS = 16,
    MAX_GROUP_LENGTH = 1024,
    PATIENCE_SECONDS = 60
};

static double read_clock(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        err(1, "cannot read the clock");
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double timing_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double timing_median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void give_up(int signal_number)
{
    static const char message[] = "\nOne run has taken a minute. Does `make test` pass?\n";
    (void)signal_number;
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

void timing_compare(struct contender *contenders, int count, int runs)
{
    if (runs < 1 || runs > MAX_RUNS)
        errx(1, "timing_measure: %d runs asked for, but it takes 1 to %d", runs, MAX_RUNS);
    if (count < 1 || count > MAX_CONTENDERS)
        errx(1, "timing_compare: %d contenders, but it takes 1 to %d", count, MAX_CONTENDERS);

    /* Run 0 pays for page faults and cold caches, and is left out of the result. */
    double wall[MAX_CONTENDERS][MAX_RUNS + 1];
    double cpu[MAX_CONTENDERS][MAX_RUNS + 1];
    signal(SIGALRM, give_up);
    for (int run = 0; run <= runs; run++) {
        for (int i = 0; i < count; i++) {
            alarm(PATIENCE_SECONDS);
            const double cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID);
            const double start = timing_now();
            contenders[i].work(contenders[i].argument);
            wall[i][run] = timing_now() - start;
            cpu[i][run] = read_clock(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
        }
    }
    alarm(0);

    for (int i = 0; i < count; i++) {
        double *sorted = wall[i] + 1;
        const double median = timing_median(sorted, runs);
        contenders[i].timing = (struct timing){median,           sorted[0],
                                               sorted[runs - 1], timing_median(cpu[i] + 1, runs),
                                               sorted[runs / 4], sorted[runs - 1 - runs / 4]};
    }
}

struct timing timing_measure(void (*work)(void *), void *argument, int runs)
{
    struct contender only = {.work = work, .argument = argument};
    timing_compare(&only, 1, runs);
    return only.timing;
}

double timing_spread(struct timing timing)
{
    const double distance = timing.upper_quartile - timing.lower_quartile;
    return timing.median > 0 ? 100 * distance / timing.median : 0;
}

/* The first or second number in a file, or 0. */
static long read_number(const char *folder, const char *name, int position)
{
    char text[FILENAME_MAX];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "r");
    if (!file)
        return 0;
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    long number = 0;
    while (rest && position-- > 0)
        number = strtol(rest, &rest, 10);
    return number;
}

/* A control group's quota holds for all below it. The two versions name their files differently. */
static int within_quota(int cores, const char *mount, const char *group)
{
    char folder[2 * MAX_GROUP_LENGTH];
    snprintf(folder, sizeof folder, "%s%s/", mount, group);
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        const long quota =
            read_number(folder, "cpu.max", 1) + read_number(folder, "cpu.cfs_quota_us", 1);
        const long period =
            read_number(folder, "cpu.max", 2) + read_number(folder, "cpu.cfs_period_us", 1);
        if (quota > 0 && period > 0 && quota / period < cores)
            cores = quota < period ? 1 : (int)(quota / period);
    }
    return cores;
}

int timing_cores(void)
{
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    FILE *groups = fopen("/proc/self/cgroup", "r");
    if (!groups)
        return cores;
    for (char line[MAX_GROUP_LENGTH]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        if (group && strncmp(line, "0::", 3) == 0)
            cores = within_quota(cores, "/sys/fs/cgroup", group);
        else if (group && (strstr(line, "cpu,") || strstr(line, "cpu:")))
            cores = within_quota(cores, "/sys/fs/cgroup/cpu", group);
    }
    fclose(groups);
    return cores;
}

void timing_pin_threads(int cores)
{
    cpu_set_t allowed;
    DIR *threads = opendir("/proc/self/task");
    if (!threads || sched_getaffinity(getpid(), sizeof allowed, &allowed) != 0)
        err(1, "cannot list the threads and the cores");
    int dealt = 0;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        const pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread == 0 || thread == getpid())
            continue;
        cpu_set_t one = allowed;
        int skip = dealt++ % cores % CPU_COUNT(&allowed);
        for (int core = 0; core < CPU_SETSIZE; core++)
            if (CPU_ISSET(core, &one) && skip-- != 0)
                CPU_CLR(core, &one);
        if (sched_setaffinity(thread, sizeof one, &one) != 0 && errno != ESRCH)
            err(1, "cannot hold a thread on a core");
    }
    closedir(threads);
}

long timing_last_cache(void)
{
    long largest = 0;
    for (char name[] = "index0/size"; name[5] <= '9'; name[5]++) {
        const long kibibytes = read_number("/sys/devices/system/cpu/cpu0/cache", name, 1);
        largest = kibibytes > largest ? kibibytes : largest;
    }
    return largest * 1024;
}
