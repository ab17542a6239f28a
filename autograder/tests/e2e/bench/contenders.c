/* Runs timing_compare on a clock that only the contenders move. Link with --wrap=clock_gettime.
 * Usage: contenders RUNS */
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static time_t seconds;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now);
int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    (void)clock;
    *now = (struct timespec){.tv_sec = seconds};
    return 0;
}

static void uneven(void *calls)
{
    static const time_t lengths[] = {100, 5, 1, 9, 4, 2};
    seconds += lengths[(*(int *)calls)++ % 6];
    putchar('a');
}

static void instant(void *unused)
{
    (void)unused;
    putchar('b');
}

int main(int argc, char **argv)
{
    int calls = 0;
    struct contender contenders[] = {{.work = uneven, .argument = &calls}, {.work = instant}};
    timing_compare(contenders, 2, argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1);
    for (int i = 0; i < 2; i++) {
        const struct timing timing = contenders[i].timing;
        printf("\n%c: %g %g %g %g %g, cpu %g, spread %g", 'a' + i, timing.fastest,
               timing.lower_quartile, timing.median, timing.upper_quartile, timing.slowest,
               timing.cpu, timing_spread(timing));
    }
    return 0;
}
