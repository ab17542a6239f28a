/* Your model on the invented chips and site, then a job on real threads under your meter. */
#include "generator.h"
#include "meter.h"
#include "placement.h"
#include "site.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    RUNS = 5,
    MAX_THREADS = 256
};

static const char POWERCAP[] = "/sys/class/powercap";
static const double SECONDS_ON_ONE_THREAD = 0.4;
static const double SHARED_WATTS = 10; /* Invented: what a package draws besides its cores. */

/* Where figures of energy come from. Each has its own table, so none can pass for another. */
struct source {
    const char *table;
    const char *watts;
    const char *joules;
    const char *note;
};

static const struct source RAPL = {"threads-rapl", "RAPL watts", "RAPL joules",
                                   "MEASURED by your meter, for whole packages: other programs "
                                   "count too."};
static const struct source MOCK = {
    "threads-mock", "mock watts", "mock joules",
    "MOCK: read by your meter from $POWERCAP, not from a processor."};
static const struct source MODEL = {"threads-model", "model watts", "model joules",
                                    "MODEL: the times are measured, but the power is invented. It "
                                    "is that of\nBIG cores at their fastest level, with a fixed "
                                    "amount for the rest of the package."};

struct share {
    pthread_t thread;
    long steps;
    uint64_t value;
};

static void show_levels(void)
{
    static const char *const headings[] = {"GHz", "BIG J", "LEAKY J", "SLEEPLESS J", NULL};
    static const struct core *const cores[] = {&BIG, &LEAKY, &SLEEPLESS, NULL};
    const double work = 12;
    const double deadline = 12;
    printf("MODEL, invented cores: %g billion instructions, due in %g s.\n", work, deadline);

    struct table table = table_open("levels", headings);
    for (int level = 0; level < BIG.level_count; level++)
        table_row(&table, (const double[]){BIG.levels[level].gigahertz,
                                           window_joules(cores[0], level, work, deadline),
                                           window_joules(cores[1], level, work, deadline),
                                           window_joules(cores[2], level, work, deadline)});
    table_close(&table);

    for (int i = 0; cores[i]; i++) {
        double joules[CHEAPEST + 1];
        for (enum strategy strategy = RACE; strategy <= CHEAPEST; strategy++) {
            const int level = choose_level(cores[i], strategy, work, deadline);
            if (level < 0 || level >= cores[i]->level_count)
                errx(1, "choose_level finds no level. The benchmark needs tasks 1 and 2.");
            joules[strategy] = window_joules(cores[i], level, work, deadline);
        }
        printf("%-9s  racing %.1f J, crawling %.1f J, cheapest %.1f J\n", cores[i]->name,
               joules[RACE], joules[CRAWL], joules[CHEAPEST]);
    }
    putchar('\n');
}

static void show_placements(void)
{
    static const char *const headings[] = {"deadline s", "ALL_BIG J",      "ALL_LITTLE J",
                                           "MIXED J",    "MIXED % on BIG", NULL};
    static const double work[] = {8, 5, 4, 3, 2, 1, 1};
    static const double deadlines[] = {1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12, 16};
    const int count = sizeof work / sizeof *work;
    int core_of[MOST_TASKS] = {0};
    if (!(cheapest_placement(&MIXED, work, 1, 2, core_of) > 0)) {
        printf("No placements: they need task 3.\n\n");
        return;
    }
    printf("MODEL, invented chips: the cheapest placement of tasks of");
    for (int task = 0; task < count; task++)
        printf(" %g", work[task]);
    printf(". inf is late.\n");

    struct table table = table_open("placement", headings);
    for (size_t i = 0; i < sizeof deadlines / sizeof *deadlines; i++) {
        const double big = cheapest_placement(&ALL_BIG, work, count, deadlines[i], core_of);
        const double little = cheapest_placement(&ALL_LITTLE, work, count, deadlines[i], core_of);
        const double mixed = cheapest_placement(&MIXED, work, count, deadlines[i], core_of);
        double on_big = 0;
        double all = 0;
        for (int task = 0; task < count; task++) {
            if (core_of[task] < 0 || core_of[task] >= MIXED.core_count)
                errx(1, "cheapest_placement names no core. Get `make test` to pass first.");
            on_big += MIXED.cores[core_of[task]] == &BIG ? work[task] : 0;
            all += work[task];
        }
        table_row(&table, (const double[]){deadlines[i], big, little, mixed, 100 * on_big / all});
    }
    table_close(&table);
}

static void show_site(void)
{
    static const char *const headings[] = {"spares", "IT kWh", "total kWh", "PUE", NULL};
    const double target = 1.5;
    if (!(site_usage(&CAMPUS, DAY, DAY_PERIODS, 0).total_kwh > 0)) {
        printf("No data centre: it needs task 5.\n\n");
        return;
    }
    printf("MODEL, invented site: the same day's work at CAMPUS, with idle servers left on.\n");
    struct table table = table_open("site", headings);
    for (int spares = 0; spares <= CAMPUS.servers; spares += 100) {
        const struct usage usage = site_usage(&CAMPUS, DAY, DAY_PERIODS, spares);
        table_row(&table, (const double[]){spares, usage.it_kwh, usage.total_kwh, usage.pue});
    }
    table_close(&table);

    const int spares = spares_for_pue(&CAMPUS, DAY, DAY_PERIODS, target);
    if (spares == OUT_OF_REACH)
        printf("A PUE of %g is out of reach.\n\n", target);
    else
        printf("A PUE of %g takes %d spares, and %.0f kWh.\n\n", target, spares,
               site_usage(&CAMPUS, DAY, DAY_PERIODS, spares).total_kwh);
}

static void *compute(void *argument)
{
    struct share *share = argument;
    uint64_t value = share->value;
    for (long step = 0; step < share->steps; step++)
        value = generator_mix(value + 1);
    share->value = value;
    return NULL;
}

/* Shares the steps among the threads, and returns the seconds that they took. */
static double run_job(long steps, int threads)
{
    struct share shares[MAX_THREADS];
    const double start = timing_now();
    for (int i = 0; i < threads; i++) {
        shares[i] = (struct share){.steps = steps / threads, .value = (uint64_t)i};
        const int error = pthread_create(&shares[i].thread, NULL, compute, &shares[i]);
        if (error)
            errx(1, "cannot start a thread: %s", strerror(error));
    }
    for (int i = 0; i < threads; i++) {
        const int error = pthread_join(shares[i].thread, NULL);
        if (error)
            errx(1, "cannot join a thread: %s", strerror(error));
    }
    return timing_now() - start;
}

static double joules_so_far(struct meter *meter)
{
    if (!meter_poll(meter))
        errx(1, "meter_poll failed, though meter_start did not. Does `make test` pass?");
    return meter_joules(meter);
}

static void explain_no_meter(const char *folder)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/intel-rapl:0/energy_uj", folder);
    if (access(path, R_OK) == 0)
        printf("No RAPL: %s can be read,\nbut your meter does not start. It needs task 4.\n", path);
    else
        printf("No RAPL: %s: %s.\n", path, strerror(errno));
}

/* Starts the meter if it can. A virtual machine may show counters that never move. */
static const struct source *choose_source(struct meter *meter)
{
    const char *mock = getenv("POWERCAP");
    const char *folder = mock && *mock ? mock : POWERCAP;
    if (*folder != '/')
        errx(1, "POWERCAP=%s: give the whole path, from /.", folder);
    if (!meter_start(meter, folder)) {
        explain_no_meter(folder);
        return &MODEL;
    }
    const double start = timing_now();
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    const double watts = joules_so_far(meter) / (timing_now() - start);
    if (!(watts > 0)) {
        printf("No RAPL: by your meter, the counters in %s do not move.\n", folder);
        return &MODEL;
    }
    printf("While this program sleeps, the counters in %s show %.1f W.\n", folder, watts);
    return strcmp(folder, POWERCAP) == 0 ? &RAPL : &MOCK;
}

static double model_watts(int threads, int cores)
{
    return SHARED_WATTS + threads * busy_watts(&BIG, BIG.level_count - 1) +
           (cores - threads) * BIG.idle_watts;
}

static void show_threads(void)
{
    const int cores = timing_cores() < MAX_THREADS ? timing_cores() : MAX_THREADS;
    struct meter meter;
    const struct source *source = choose_source(&meter);
    const long sample = 20000000;
    const long steps = lround((double)sample * SECONDS_ON_ONE_THREAD / run_job(sample, 1));
    printf("One job on more and more threads, as medians of %d runs.\n%s\n", RUNS, source->note);

    const char *const headings[] = {"threads", "seconds", source->watts, source->joules, NULL};
    struct table table = table_open(source->table, headings);
    for (int team = 1; team < 2 * cores; team *= 2) {
        const int threads = team < cores ? team : cores;
        double seconds[RUNS];
        double joules[RUNS];
        for (int run = 0; run < RUNS; run++) {
            const double before = source == &MODEL ? 0 : joules_so_far(&meter);
            seconds[run] = run_job(steps, threads);
            joules[run] = source == &MODEL ? model_watts(threads, cores) * seconds[run]
                                           : joules_so_far(&meter) - before;
        }
        const double time = timing_median(seconds, RUNS);
        const double energy = timing_median(joules, RUNS);
        table_row(&table, (const double[]){threads, time, energy / time, energy});
    }
    table_close(&table);
}

int main(void)
{
    if (!(window_joules(&BIG, 0, 1, 1) > 0))
        errx(1, "window_joules gives no energy. The benchmark needs tasks 1 and 2.");
    show_levels();
    show_placements();
    show_site();
    show_threads();
    return 0;
}
