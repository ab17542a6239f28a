/* What false sharing costs on this machine: counters against their padding, a histogram against its
 * number of bins, and an uneven loop against its chunk size. */
#include "counters.h"
#include "fill.h"
#include "generator.h"
#include "histogram.h"
#include "labkit_helpers.h"
#include "layout.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    RUNS = 11,
    ADDS = 400000,
    FIELDS = 3,
    RECORD_BYTES = FIELDS * sizeof(atomic_long),
    WIDEST_STRIDE = 192,
    UNLUCKY_START = 48,
    VALUES = 1 << 23,
    CELLS_PER_THREAD = 1 << 14,
    LONGEST_CELL = 16,
    FILLS = 4,
    FILL_RUNS = 99
};

static int threads;

/* Zeroed memory that starts a page. */
static void *fresh_pages(size_t bytes)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        err(1, "cannot get %zu bytes", bytes);
    return pages;
}

static void require(bool right, const char *function)
{
    if (!right)
        errx(1, "%s gave a wrong result. Get `make test` to pass first.", function);
}

/* Writes two cells for each contender: nanoseconds for one of its items, and the spread. */
static void measure(struct contender *contenders, int count, int runs, double items, double *cells)
{
    timing_compare(contenders, count, runs);
    for (int i = 0; i < count; i++) {
        *cells++ = contenders[i].timing.median / items * 1e9;
        *cells++ = timing_spread(contenders[i].timing);
    }
}

static double ratio(const struct contender *slower, const struct contender *faster)
{
    return slower->timing.median / faster->timing.median;
}

struct records {
    char *start;
    size_t stride;
};

/* The updates are atomic, as in counters.c. Plain stores can wait in a core's store buffer, which
 * hides much of the cost on some processors. */
static void add_to_records(void *argument)
{
    const struct records *records = argument;
#pragma omp parallel
    {
        atomic_long *own = (void *)(records->start + omp_get_thread_num() * records->stride);
        for (int field = 0; field < FIELDS; field++)
            own[field] = 0;
        for (long i = 0; i < ADDS; i++)
            for (int field = 0; field < FIELDS; field++)
                own[field]++;
        require(own[0] == ADDS && own[FIELDS - 1] == ADDS, "The benchmark's own loop");
    }
}

static void add_to_counters(void *unused)
{
    (void)unused;
    struct counters *counters = counters_create(threads);
    require(counters, "counters_create");
#pragma omp parallel
    {
        const int thread = omp_get_thread_num();
        for (long i = 0; i < ADDS; i++)
            counters_add(counters, thread, 3);
    }
    const struct totals totals = counters_read(counters);
    const long adds = (long)threads * ADDS;
    require(totals.count == adds && totals.sum == 3 * adds && totals.squares == 9 * adds,
            "counters_read");
    counters_destroy(counters);
}

static void bench_padding(void)
{
    printf("Counters: ns for one add, with records of %d bytes that start 0 or %d bytes into a\n"
           "line. \"shares\" is 1 where your records_share predicts a shared line.\n\n",
           RECORD_BYTES, UNLUCKY_START);
    static const char *const headings[] = {"stride",    "start 0", "spread %", "start 48",
                                           "spread %",  "yours",   "spread %", "0 shares",
                                           "48 shares", NULL};
    static const size_t strides[] = {RECORD_BYTES, 32, 48, 56, 64, 72, 80, 96, 128, WIDEST_STRIDE};
    char *pages = fresh_pages((size_t)threads * WIDEST_STRIDE + UNLUCKY_START);
    struct table table = table_open("padding", headings);
    for (int i = 0; i < COUNT(strides); i++) {
        struct contender contenders[] = {
            {.work = add_to_records, .argument = &(struct records){pages, strides[i]}},
            {.work = add_to_records,
             .argument = &(struct records){pages + UNLUCKY_START, strides[i]}},
            {.work = add_to_counters}};
        double row[COUNT(headings)] = {(double)strides[i]};
        measure(contenders, COUNT(contenders), RUNS, ADDS, row + 1);
        row[7] = records_share(0, RECORD_BYTES, strides[i], (size_t)threads);
        row[8] = records_share(UNLUCKY_START, RECORD_BYTES, strides[i], (size_t)threads);
        table_row(&table, row);
    }
    table_close(&table);

    struct contender headline[] = {
        {.work = add_to_records, .argument = &(struct records){pages, RECORD_BYTES}},
        {.work = add_to_records, .argument = &(struct records){pages, LINE_BYTES}},
        {.work = add_to_counters}};
    timing_compare(headline, COUNT(headline), RUNS);
    printf("Timed side by side, padded and aligned records are %.1f times as fast as unpadded\n"
           "ones, and your counters %.1f times.\n\n",
           ratio(&headline[0], &headline[1]), ratio(&headline[0], &headline[2]));
}

struct counting {
    const unsigned char *values;
    int bin_count;
    long *table; /* A counter for each bin and thread. */
    long expected[HISTOGRAM_MOST_BINS];
};

static void count_alone(void *argument)
{
    struct counting *job = argument;
    memset(job->expected, 0, sizeof job->expected);
    for (size_t i = 0; i < VALUES; i++)
        job->expected[job->values[i]]++;
}

static void count_interleaved(void *argument)
{
    const struct counting *job = argument;
    const size_t width = (size_t)threads;
    memset(job->table, 0, (size_t)job->bin_count * width * sizeof *job->table);
#pragma omp parallel
    {
        long *column = job->table + omp_get_thread_num();
#pragma omp for
        for (size_t i = 0; i < VALUES; i++)
            column[job->values[i] * width]++;
    }
    for (int bin = 0; bin < job->bin_count; bin++) {
        long sum = 0;
        for (size_t thread = 0; thread < width; thread++)
            sum += job->table[bin * width + thread];
        require(sum == job->expected[bin], "The benchmark's own histogram");
    }
}

static void count_yours(void *argument)
{
    const struct counting *job = argument;
    long bins[HISTOGRAM_MOST_BINS];
    memset(bins, -1, sizeof bins);
    histogram(job->values, VALUES, bins, job->bin_count);
    require(memcmp(bins, job->expected, (size_t)job->bin_count * sizeof *bins) == 0, "histogram");
}

static void bench_bins(void)
{
    printf("Histogram: ns for one value. \"interleaved\" is the code that you were given.\n\n");
    static const char *const headings[] = {"bins",     "serial", "spread %", "interleaved",
                                           "spread %", "yours",  "spread %", NULL};
    unsigned char *values = fresh_pages(VALUES);
    struct counting job = {.values = values,
                           .table =
                               fresh_pages((size_t)threads * HISTOGRAM_MOST_BINS * sizeof(long))};
    struct contender contenders[] = {{.work = count_alone, .argument = &job},
                                     {.work = count_interleaved, .argument = &job},
                                     {.work = count_yours, .argument = &job}};
    struct generator numbers = {1};
    struct table table = table_open("bins", headings);
    for (int bin_count = 4; bin_count <= HISTOGRAM_MOST_BINS; bin_count *= 2) {
        job.bin_count = bin_count;
        for (size_t i = 0; i < VALUES; i++)
            values[i] = (unsigned char)generator_below(&numbers, (uint32_t)bin_count);
        count_alone(&job);
        double row[COUNT(headings)] = {bin_count};
        measure(contenders, COUNT(contenders), RUNS, VALUES, row + 1);
        table_row(&table, row);
    }
    table_close(&table);
    printf("With %d bins, your histogram is %.1f times as fast as the interleaved one, and %.1f\n"
           "times as fast as the serial loop.\n\n",
           job.bin_count, ratio(&contenders[1], &contenders[2]),
           ratio(&contenders[0], &contenders[2]));
}

static size_t cell_count;

/* Its cost rises along the array, from 1 step to LONGEST_CELL. */
static int compute(size_t index)
{
    uint64_t value = index;
    for (size_t reached = 0; reached <= index; reached += cell_count / LONGEST_CELL)
        value = generator_mix(value);
    return (int)(value >> 33);
}

struct filling {
    void (*loop)(const struct filling *);
    int *cells;
    int (*compute)(size_t index); /* So that every loop calls through a pointer, as fill does. */
    int team;
    int chunk;
};

static void fill_plain(const struct filling *job)
{
    int *cells = job->cells;
    int (*const function)(size_t) = job->compute;
    const size_t count = cell_count;
#pragma omp parallel for schedule(static, job->chunk) num_threads(job->team)
    for (size_t i = 0; i < count; i++)
        cells[i] = function(i);
}

/* A plain store waits in the store buffer while its core goes on to the next cells. This one holds
 * the core up until it has the line, as the counters' adds do. */
static void fill_atomic(const struct filling *job)
{
    int *cells = job->cells;
    int (*const function)(size_t) = job->compute;
    const size_t count = cell_count;
#pragma omp parallel for schedule(static, job->chunk) num_threads(job->team)
    for (size_t i = 0; i < count; i++) {
#pragma omp atomic write seq_cst
        cells[i] = function(i);
    }
}

static void fill_yours(const struct filling *job)
{
    fill(job->cells, cell_count, job->compute);
}

/* The array is small, so that it stays in the cores' caches and no loop waits for main memory. */
static void fill_often(void *argument)
{
    const struct filling *job = argument;
    for (int i = 0; i < FILLS; i++)
        job->loop(job);
}

static void check_fill(const struct filling *job)
{
    memset(job->cells, -1, cell_count * sizeof *job->cells);
    job->loop(job);
    for (size_t i = 0; i < cell_count; i++)
        require(job->cells[i] == compute(i),
                job->loop == fill_yours ? "fill" : "The benchmark's own loop");
}

static void bench_chunks(void)
{
    printf(
        "Uneven loop: ns for one cell under schedule(static, chunk), with plain stores and with\n"
        "atomic ones. The array starts half way into a line. \"ideal\" is the time of the same\n"
        "loop on one thread, divided by the threads.\n\n");
    static const char *const headings[] = {"chunk",    "plain", "spread %", "ideal",    "atomic",
                                           "spread %", "ideal", "yours",    "spread %", NULL};
    cell_count = (size_t)threads * CELLS_PER_THREAD;
    int *cells = fresh_pages(cell_count * sizeof *cells + LINE_BYTES);
    cells += LINE_BYTES / 2 / sizeof *cells;

    struct table table = table_open("chunks", headings);
    for (int chunk = 1; chunk <= CELLS_PER_THREAD; chunk *= 4) {
        struct filling jobs[] = {{fill_plain, cells, compute, threads, chunk},
                                 {fill_plain, cells, compute, 1, (int)cell_count},
                                 {fill_atomic, cells, compute, threads, chunk},
                                 {fill_atomic, cells, compute, 1, (int)cell_count},
                                 {fill_yours, cells, compute, threads, 0}};
        struct contender contenders[COUNT(jobs)];
        for (int i = 0; i < COUNT(jobs); i++) {
            check_fill(&jobs[i]);
            contenders[i] = (struct contender){.work = fill_often, .argument = &jobs[i]};
        }
        double times[2 * COUNT(jobs)];
        measure(contenders, COUNT(jobs), FILL_RUNS, (double)cell_count * FILLS, times);
        table_row(&table, (double[]){chunk, times[0], times[1], times[2] / threads, times[4],
                                     times[5], times[6] / threads, times[8], times[9]});
    }
    table_close(&table);
    printf("The last row is one block for each thread. Compare your fill with \"plain\".\n\n");
}

int main(void)
{
    omp_set_dynamic(0);
    threads = omp_get_max_threads();
    if (threads > omp_get_thread_limit())
        threads = omp_get_thread_limit();
    printf(
        "Threads: %d. Each time is the median of %d runs or more, and its spread is the distance\n"
        "between the quartiles.%s\n\n",
        threads, RUNS, threads == 1 ? " One thread shares nothing, so expect no effect." : "");
    bench_padding();
    bench_bins();
    bench_chunks();
    return 0;
}
