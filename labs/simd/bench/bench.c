/* Times the kernels against scalar loops on one core, on arrays from L1's size to beyond the last
 * cache's. Like the student's files, this is compiled without auto-vectorisation. */
#include "add.h"
#include "broadcast.h"
#include "dot.h"
#include "filter.h"
#include "generator.h"
#include "table.h"
#include "timing.h"

#include <dlfcn.h>
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE = 4096,
    KIB = 1024,
    MIB = KIB * KIB,
    LARGEST = 16 * MIB, /* Floats in each array. */
    STAGGER = 80,       /* Floats. Arrays a power of two apart would fight over the same sets. */
    FLOATS_A_RUN = 256 * KIB,
    FILTER_COUNT = 64 * KIB, /* More outcomes than a branch predictor can learn by heart. */
    MAX_JOBS = 3,
    SHORT_RUNS = 99,
    LONG_RUNS = 9
};

static const size_t counts[] = {512, 2048, 8192, 32768, 131072, 524288, 2097152, LARGEST};
enum {
    SIZES = sizeof counts / sizeof *counts,
    IN_L1 = 1,
    IN_L2 = 3
};

static float *a;
static float *b;
static float *out;
static float (*blas_dot)(int count, const float *a, int a_step, const float *b, int b_step);

struct job {
    void (*kernel)(struct job *job);
    size_t count;
    float limit;
    struct tensor tensors[2];
    double result;
};

__attribute__((noinline)) static void add_scalars(float *sum, const float *left, const float *right,
                                                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        sum[i] = left[i] + right[i];
}

static void scalar_add(struct job *job)
{
    add_scalars(out, a, b, job->count);
}

static void your_add(struct job *job)
{
    vector_add(out, a, b, job->count);
}

static void your_broadcast(struct job *job)
{
    broadcast_add(out, &job->tensors[0], &job->tensors[1]);
}

static void scalar_dot(struct job *job)
{
    float sum = 0;
    for (size_t i = 0; i < job->count; i++)
        sum += a[i] * b[i];
    job->result = sum;
}

static void your_dot(struct job *job)
{
    job->result = dot_product(a, b, job->count);
}

static void openblas_dot(struct job *job)
{
    job->result = blas_dot((int)job->count, a, 1, b, 1);
}

static void branching_keep(struct job *job)
{
    const float limit = job->limit;
    size_t length = 0;
    for (size_t i = 0; i < job->count; i++)
        if (a[i] > limit)
            out[length++] = a[i];
    job->result = (double)length;
}

static void your_keep(struct job *job)
{
    job->result = (double)keep_above(out, a, job->count, job->limit);
}

static size_t calls_a_run(size_t count)
{
    return count < FLOATS_A_RUN ? FLOATS_A_RUN / count : 1;
}

static void repeat(void *argument)
{
    struct job *job = argument;
    for (size_t call = calls_a_run(job->count); call > 0; call--)
        job->kernel(job);
}

struct lap {
    double nanoseconds; /* For each element. */
    double spread;
};

/* Times jobs of one count, in turns. Other programs can only slow a run, so the fastest of many
 * short ones counts. A core takes a while to wake its vector units, so each short run follows one
 * of the same job that is ignored. */
static void race(struct job *jobs, int count, struct lap *laps)
{
    const bool is_short = jobs->count <= FLOATS_A_RUN;
    const int turns = is_short ? 2 : 1;
    struct contender contenders[2 * MAX_JOBS];
    for (int i = 0; i < turns * count; i++)
        contenders[i] = (struct contender){.work = repeat, .argument = &jobs[i / turns]};
    timing_compare(contenders, turns * count, is_short ? SHORT_RUNS : LONG_RUNS);
    const double elements = (double)(calls_a_run(jobs->count) * jobs->count);
    for (int i = 0; i < count; i++) {
        const struct timing timing = contenders[turns * (i + 1) - 1].timing;
        laps[i] = (struct lap){1e9 * timing.fastest / elements, timing_spread(timing)};
    }
}

static bool adds_rightly(struct job *job)
{
    for (size_t i = 0; i < job->count; i++)
        out[i] = NAN;
    job->kernel(job);
    for (size_t i = 0; i < job->count; i++)
        if (out[i] != a[i] + b[i])
            return false;
    return true;
}

static bool keeps_rightly(struct job *job)
{
    for (size_t i = 0; i < job->count; i++)
        out[i] = NAN;
    job->kernel(job);
    size_t length = 0;
    for (size_t i = 0; i < job->count; i++)
        if (a[i] > job->limit && out[length++] != a[i])
            return false;
    return job->result == (double)length;
}

static _Noreturn void give_up(const char *name, int task)
{
    errx(1, "%s (task %d) gives a wrong result. Get `make test` to pass first.", name, task);
}

static void bench_add(void)
{
    puts("Adding arrays. The last column sets broadcast_add, on the same floats as a matrix of\n"
         "four columns, against your vector_add.\n");
    static const char *const headings[] = {"KiB in all", "scalar ns", "your ns",         "spread %",
                                           "speedup",    "lanes",     "broadcast / add", NULL};
    struct table table = table_open("add", headings);
    double speedups[SIZES];
    double shares[SIZES];
    bool broadcasts = true;
    for (int size = 0; size < SIZES; size++) {
        const size_t count = counts[size];
        const struct shape shape = {2, {count / 4, 4}};
        struct job jobs[] = {{.kernel = scalar_add, .count = count},
                             {.kernel = your_add, .count = count},
                             {.kernel = your_broadcast,
                              .count = count,
                              .tensors = {{a, shape, {4, 1}}, {b, shape, {4, 1}}}}};
        if (!adds_rightly(&jobs[1]))
            give_up("vector_add", 1);
        broadcasts = broadcasts && adds_rightly(&jobs[2]);
        struct lap laps[MAX_JOBS] = {[2].nanoseconds = NAN};
        race(jobs, broadcasts ? 3 : 2, laps);
        speedups[size] = laps[0].nanoseconds / laps[1].nanoseconds;
        shares[size] = laps[1].nanoseconds / laps[2].nanoseconds;
        table_row(&table, (const double[]){3.0 * (double)(count * sizeof(float)) / KIB,
                                           laps[0].nanoseconds, laps[1].nanoseconds, laps[1].spread,
                                           speedups[size], LANES, shares[size]});
    }
    table_close(&table);
    printf("Your add is %.2f times as fast as the scalar loop in L1 (with 8 lanes, aim for 4),\n"
           "and %.2f times in DRAM.\n",
           speedups[IN_L1], speedups[SIZES - 1]);
    if (broadcasts)
        printf("Your broadcast_add has %.2f of your add's speed in L1 (aim for 0.9).\n\n",
               shares[IN_L1]);
    else
        puts("broadcast_add (task 5) is not done, so it was not timed.\n");
}

/* The library stays loaded until the program ends. */
static void load_openblas(void)
{
    if (setenv("OPENBLAS_NUM_THREADS", "1", 1) != 0)
        err(1, "cannot set OPENBLAS_NUM_THREADS");
    void *library = dlopen("libopenblas.so.0", RTLD_NOW);
    char *(*core_name)(void) = library ? dlsym(library, "openblas_get_corename") : NULL;
    blas_dot = core_name ? dlsym(library, "cblas_sdot") : NULL;
    if (blas_dot)
        printf("OpenBLAS runs on one thread, with its %s kernels. Those named SkylakeX,\n"
               "Cooperlake and SapphireRapids use AVX-512, which has 16 lanes.\n\n",
               core_name());
    else
        puts("OpenBLAS is not installed, so its columns are empty. The lab does not need it.\n");
}

static void bench_dot(void)
{
    puts("The dot product, in GFLOP/s.");
    load_openblas();
    static const char *const headings[] = {"KiB in all", "scalar",           "yours", "spread %",
                                           "OpenBLAS",   "yours / OpenBLAS", NULL};
    struct table table = table_open("dot", headings);
    double shares[SIZES];
    for (int size = 0; size < SIZES; size++) {
        const size_t count = counts[size];
        struct job jobs[] = {{.kernel = scalar_dot, .count = count},
                             {.kernel = your_dot, .count = count},
                             {.kernel = openblas_dot, .count = count}};
        scalar_dot(&jobs[0]);
        your_dot(&jobs[1]);
        if (jobs[1].result != jobs[0].result)
            give_up("dot_product", 2);
        struct lap laps[MAX_JOBS] = {[2].nanoseconds = NAN};
        race(jobs, blas_dot ? 3 : 2, laps);
        shares[size] = laps[2].nanoseconds / laps[1].nanoseconds;
        table_row(&table, (const double[]){2.0 * (double)(count * sizeof(float)) / KIB,
                                           2 / laps[0].nanoseconds, 2 / laps[1].nanoseconds,
                                           laps[1].spread, 2 / laps[2].nanoseconds, shares[size]});
    }
    table_close(&table);
    if (blas_dot)
        printf("Your dot product has %.2f of OpenBLAS's speed in L1, and %.2f in L2 (aim for 0.9,\n"
               "if it has no more lanes than you).\n\n",
               shares[IN_L1], shares[IN_L2]);
}

static void bench_filter(void)
{
    static const int percentages[] = {0, 2, 10, 25, 50, 75, 90, 98, 100};
    struct generator numbers = {2};
    for (size_t i = 0; i < FILTER_COUNT; i++)
        a[i] = (float)(1 + generator_below(&numbers, 100));

    printf("keep_above on %d random floats, against a loop with an `if`.\n\n", FILTER_COUNT);
    static const char *const headings[] = {"% that pass", "branching ns", "your ns",
                                           "spread %",    "speedup",      NULL};
    struct table table = table_open("filter", headings);
    for (size_t i = 0; i < sizeof percentages / sizeof *percentages; i++) {
        const float limit = (float)(100 - percentages[i]);
        struct job jobs[] = {{.kernel = branching_keep, .count = FILTER_COUNT, .limit = limit},
                             {.kernel = your_keep, .count = FILTER_COUNT, .limit = limit}};
        if (!keeps_rightly(&jobs[1]))
            give_up("keep_above", 4);
        struct lap laps[2];
        race(jobs, 2, laps);
        table_row(&table,
                  (const double[]){percentages[i], laps[0].nanoseconds, laps[1].nanoseconds,
                                   laps[1].spread, laps[0].nanoseconds / laps[1].nanoseconds});
    }
    table_close(&table);
}

int main(void)
{
    const size_t bytes = 3 * sizeof(float) * LARGEST + PAGE;
    a = aligned_alloc(PAGE, bytes);
    if (!a)
        err(1, "cannot allocate %zu MiB", bytes / MIB);
    out = a + LARGEST + STAGGER;
    b = out + LARGEST + STAGGER;

    /* With only -1, 0 and 1, a dot product is exact in any order. */
    struct generator numbers = {1};
    for (size_t i = 0; i < LARGEST; i++) {
        a[i] = (float)generator_below(&numbers, 3) - 1;
        b[i] = (float)generator_below(&numbers, 3) - 1;
    }

    printf("One core, %d lanes, aligned arrays. Times are the best run's, for one element.\n",
           LANES);
    if (timing_last_cache() > (long)sizeof(float) * LARGEST)
        puts("The last cache is so large that even the largest arrays may partly stay in it.");
    putchar('\n');
    bench_add();
    bench_dot();
    bench_filter();
    free(a);
    return 0;
}
