/* The four locks beside the library's two and a bare atomic: against the length of the critical
 * section, and then with more threads than cores. */
#include "cpu.h"
#include "hybrid.h"
#include "kinds.h"
#include "table.h"
#include "tas.h"
#include "ticket.h"
#include "timing.h"
#include "ttas.h"

#include <err.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_CORES = 8,
    MAX_THREADS = 8 * MAX_CORES,
    MAX_ROWS = 6,
    MAX_RUNS = 15,
    MAX_WAITS = 20,
    STEPS_OUTSIDE = 64,
    CROWD_STEPS = 64,
    PATIENCE_SECONDS = 30
};

/* The library's locks, like yours, each get a cache line and are called through a struct kind. */
union library {
    alignas(CACHE_LINE) pthread_mutex_t mutex;
    pthread_spinlock_t spin;
};

static void expect_zero(int error, const char *what)
{
    if (error != 0)
        errx(1, "cannot %s: %s", what, strerror(error));
}

static void *mutex_create(void)
{
    union library *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (lock)
        expect_zero(pthread_mutex_init(&lock->mutex, NULL), "make a mutex");
    return lock;
}

static void mutex_destroy(union library *lock)
{
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

static void mutex_lock(union library *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

static void mutex_unlock(union library *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

static void *spin_create(void)
{
    union library *lock = aligned_alloc(CACHE_LINE, sizeof *lock);
    if (lock)
        expect_zero(pthread_spin_init(&lock->spin, PTHREAD_PROCESS_PRIVATE), "make a spinlock");
    return lock;
}

static void spin_destroy(union library *lock)
{
    pthread_spin_destroy(&lock->spin);
    free(lock);
}

static void spin_lock(union library *lock)
{
    pthread_spin_lock(&lock->spin);
}

static void spin_unlock(union library *lock)
{
    pthread_spin_unlock(&lock->spin);
}

DEFINE_KIND(tas);
DEFINE_KIND(ttas);
DEFINE_KIND(ticket);
DEFINE_KIND(hybrid);
DEFINE_KIND(spin);
DEFINE_KIND(mutex);

enum {
    TAS,
    TTAS,
    TICKET,
    HYBRID,
    SPIN,
    MUTEX,
    ATOMIC,
    KINDS
};

/* The bare atomic has no lock, and so no kind. */
static const struct kind *const kinds[KINDS] = {
    [TAS] = &tas_kind,       [TTAS] = &ttas_kind, [TICKET] = &ticket_kind,
    [HYBRID] = &hybrid_kind, [SPIN] = &spin_kind, [MUTEX] = &mutex_kind};

/* One row of a table. */
struct setting {
    int threads;
    int steps; /* Of work in each critical section. */
    int runs;
    int milliseconds; /* Of each run. A fixed count of sections could take a ticket lock hours. */
};

struct figures {
    double millions_a_second[KINDS];
    double cpu_nanoseconds[KINDS];
};

struct total {
    alignas(CACHE_LINE) long guarded;
    atomic_long bare;
};

struct trial {
    struct total total;
    const struct kind *kind;
    void *lock;
    int steps;
    atomic_bool stop;
    pthread_barrier_t start;
};

struct worker {
    alignas(CACHE_LINE) atomic_long sections;
    struct trial *trial;
    pthread_t thread;
};

struct reading {
    double wall;
    double cpu;
    long sections;
};

/* Each step needs the one before. The empty assembly keeps the compiler from merging or moving
 * them. */
static uint64_t compute(uint64_t value, int steps)
{
    for (int step = 0; step < steps; step++) {
        value = value * value + 1;
        __asm__ volatile("" : "+r"(value) : : "memory");
    }
    return value;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct trial *trial = worker->trial;
    uint64_t value = 0;
    long sections = 0;
    pthread_barrier_wait(&trial->start);
    while (!atomic_load_explicit(&trial->stop, memory_order_relaxed)) {
        /* Starting from the shared total keeps the processor from doing the work ahead of time. */
        if (trial->kind) {
            trial->kind->lock(trial->lock);
            value = compute(value + (uint64_t)trial->total.guarded++, trial->steps);
            trial->kind->unlock(trial->lock);
        } else {
            value =
                compute(value + (uint64_t)atomic_fetch_add(&trial->total.bare, 1), trial->steps);
        }
        atomic_store_explicit(&worker->sections, ++sections, memory_order_relaxed);
        value = compute(value, STEPS_OUTSIDE);
    }
    return NULL;
}

static int cores_used(void)
{
    return timing_cores() < MAX_CORES ? timing_cores() : MAX_CORES;
}

static struct reading take_reading(struct worker *workers, int count)
{
    /* The process's clock can lag by a tick for a thread that is running; a thread's own cannot. */
    struct reading reading = {.wall = timing_now()};
    for (int i = 0; i < count; i++) {
        clockid_t clock;
        struct timespec used;
        expect_zero(pthread_getcpuclockid(workers[i].thread, &clock), "find a thread's clock");
        if (clock_gettime(clock, &used) != 0)
            err(1, "cannot read a thread's clock");
        reading.cpu += (double)used.tv_sec + (double)used.tv_nsec / 1e9;
        reading.sections += atomic_load(&workers[i].sections);
    }
    return reading;
}

static void stop_workers(struct trial *trial, struct worker *workers, int count)
{
    const char *name = trial->kind ? trial->kind->name : "atomic";
    const struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    long sections = 0;
    atomic_store(&trial->stop, true);
    for (int i = 0; i < count; i++) {
        if (pthread_timedjoin_np(workers[i].thread, NULL, &deadline) != 0)
            errx(1, "a thread is stuck in the %s lock. Get `make test` to pass first.", name);
        sections += atomic_load(&workers[i].sections);
    }
    if (trial->total.guarded + atomic_load(&trial->total.bare) != sections)
        errx(1, "the %s lock let two threads in. Get `make test` to pass first.", name);
}

/* What the threads got done in one run, after a quarter as long again to warm up. */
static struct reading run_trial(const struct kind *kind, struct setting setting)
{
    struct trial trial = {
        .kind = kind, .lock = kind ? kind->create() : NULL, .steps = setting.steps};
    if (kind && !trial.lock)
        errx(1, "%s_create returned NULL", kind->name);
    struct worker workers[MAX_THREADS] = {0};
    expect_zero(pthread_barrier_init(&trial.start, NULL, setting.threads + 1), "make a barrier");
    for (int i = 0; i < setting.threads; i++) {
        workers[i].trial = &trial;
        expect_zero(pthread_create(&workers[i].thread, NULL, work, &workers[i]), "start a thread");
    }
    timing_pin_threads(cores_used());
    pthread_barrier_wait(&trial.start);
    usleep(setting.milliseconds * 250);
    const struct reading first = take_reading(workers, setting.threads);
    struct reading last;
    /* A crawling lock may need longer to get even one section done. */
    int waits = 0;
    do {
        usleep(setting.milliseconds * 1000);
        last = take_reading(workers, setting.threads);
    } while (last.sections == first.sections && ++waits < MAX_WAITS);
    stop_workers(&trial, workers, setting.threads);
    pthread_barrier_destroy(&trial.start);
    if (kind)
        kind->destroy(trial.lock);
    return (struct reading){last.wall - first.wall, last.cpu - first.cpu,
                            last.sections - first.sections};
}

/* The locks take turns, so that a slow spell of the machine falls on all of them alike. */
static struct figures measure(struct setting setting)
{
    double rates[KINDS][MAX_RUNS];
    double costs[KINDS][MAX_RUNS];
    for (int run = 0; run < setting.runs; run++) {
        for (int kind = 0; kind < KINDS; kind++) {
            const struct reading done = run_trial(kinds[kind], setting);
            rates[kind][run] = (double)done.sections / done.wall / 1e6;
            costs[kind][run] = done.cpu / (double)done.sections * 1e9;
        }
    }
    struct figures figures;
    for (int kind = 0; kind < KINDS; kind++) {
        figures.millions_a_second[kind] = timing_median(rates[kind], setting.runs);
        figures.cpu_nanoseconds[kind] = timing_median(costs[kind], setting.runs);
    }
    return figures;
}

static void add_row(const struct table *table, int label, const double *values)
{
    double row[1 + KINDS] = {label};
    memcpy(row + 1, values, KINDS * sizeof *values);
    table_row(table, row);
}

/* Measures and prints two tables, whose rows differ in `varied`: "steps" or "threads". */
static void sweep(const char *varied, const struct setting *settings, struct figures *figures,
                  int rows)
{
    const char *const headings[] = {varied,         "tas",           "ttas",   "ticket", "hybrid",
                                    "pthread_spin", "pthread_mutex", "atomic", NULL};
    const bool by_steps = strcmp(varied, "steps") == 0;
    puts("Wall time: millions of sections per second.");
    struct table table = table_open(by_steps ? "length" : "crowd", headings);
    for (int row = 0; row < rows; row++) {
        figures[row] = measure(settings[row]);
        add_row(&table, by_steps ? settings[row].steps : settings[row].threads,
                figures[row].millions_a_second);
    }
    table_close(&table);

    puts("CPU time: nanoseconds for each section, summed over the threads.");
    table = table_open(by_steps ? "length-cpu" : "crowd-cpu", headings);
    for (int row = 0; row < rows; row++)
        add_row(&table, by_steps ? settings[row].steps : settings[row].threads,
                figures[row].cpu_nanoseconds);
    table_close(&table);
}

static void compare_with_library(const struct figures *figures, int rows)
{
    double ratios[MAX_ROWS];
    for (int row = 0; row < rows; row++)
        ratios[row] = figures[row].millions_a_second[TTAS] / figures[row].millions_a_second[SPIN];
    const double median = timing_median(ratios, rows);
    printf("Throughput of ttas over pthread_spin: %.2f at worst, %.2f at the median.\n\n",
           ratios[0], median);
}

int main(void)
{
    const int cores = cores_used();
    struct setting settings[MAX_ROWS];
    struct figures figures[MAX_ROWS];
    printf(
        "Each thread locks, counts, does some steps of arithmetic, unlocks, and does %d more.\n"
        "The ceiling, \"atomic\", counts with atomic_fetch_add and does the same work unlocked.\n"
        "Every figure is a median of runs.\n\n",
        STEPS_OUTSIDE);

    printf("One thread on each of %d cores, and ever longer sections.\n\n", cores);
    for (int row = 0; row < MAX_ROWS; row++)
        settings[row] = (struct setting){cores, 16 << 2 * row, MAX_RUNS, 10};
    sweep("steps", settings, figures, MAX_ROWS);
    compare_with_library(figures, MAX_ROWS);

    printf("Sections of %d steps, and ever more threads on the %d cores.\n\n", CROWD_STEPS, cores);
    int rows = 0;
    for (int each = 1; each <= MAX_THREADS / MAX_CORES; each *= 2)
        settings[rows++] = (struct setting){each * cores, CROWD_STEPS, 3, 64};
    sweep("threads", settings, figures, rows);
    return 0;
}
