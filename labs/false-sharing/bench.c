/* What false sharing costs on this machine: counters against their padding, a histogram against its
 * number of bins, and an uneven loop against its chunk size. */
#include "counters.h"
#include "fill.h"
#include "generator.h"
#include "histogram.h"
#include "layout.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

enum {
    RUNS = 11,
    ADDS = 400000,
    FIELDS = 3,
    RECORD_BYTES = FIELDS * sizeof(atomic_long),
    WIDEST_STRIDE = 192,
    UNLUCKY_START = 48,
    VALUES = 1 << 23,
    CELLS = 1 << 21,
    LONGEST_CELL = 8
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
static void measure(struct contender *contenders, int count, double items, double *cells)
{
    timing_compare(contenders, count, RUNS);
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
    for (size_t i = 0; i < LENGTH(strides); i++) {
        struct contender contenders[] = {
            {.work = add_to_records, .argument = &(struct records){pages, strides[i]}},
            {.work = add_to_records,
             .argument = &(struct records){pages + UNLUCKY_START, strides[i]}},
            {.work = add_to_counters}};
        double row[LENGTH(headings)] = {(double)strides[i]};
        measure(contenders, LENGTH(contenders), ADDS, row + 1);
        row[7] = records_share(0, RECORD_BYTES, strides[i], (size_t)threads);
        row[8] = records_share(UNLUCKY_START, RECORD_BYTES, strides[i], (size_t)threads);
        table_row(&table, row);
    }
    table_close(&table);

    struct contender headline[] = {
        {.work = add_to_records, .argument = &(struct records){pages, RECORD_BYTES}},
        {.work = add_to_records, .argument = &(struct records){pages, LINE_BYTES}},
        {.work = add_to_counters}};
    timing_compare(headline, LENGTH(headline), RUNS);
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
        double row[LENGTH(headings)] = {bin_count};
        measure(contenders, LENGTH(contenders), VALUES, row + 1);
        table_row(&table, row);
    }
    table_close(&table);
    printf("With %d bins, your histogram is %.1f times as fast as the interleaved one, and %.1f\n"
           "times as fast as the serial loop.\n\n",
           job.bin_count, ratio(&contenders[1], &contenders[2]),
           ratio(&contenders[0], &contenders[2]));
}

/* Its cost rises along the array. It is never inlined, so every contender pays for the call. */
__attribute__((noinline)) static int compute(size_t index)
{
    uint64_t value = index;
    for (size_t step = 0; step <= index * LONGEST_CELL / CELLS; step++)
        value = generator_mix(value);
    return (int)(value >> 33);
}

struct filling {
    int *cells;
    int chunk;
};

static void fill_alone(void *argument)
{
    const struct filling *job = argument;
    for (size_t i = 0; i < CELLS; i++)
        job->cells[i] = compute(i);
}

static void fill_chunks(void *argument)
{
    const struct filling *job = argument;
#pragma omp parallel for schedule(static, job->chunk)
    for (size_t i = 0; i < CELLS; i++)
        job->cells[i] = compute(i);
}

static void fill_yours(void *argument)
{
    const struct filling *job = argument;
    fill(job->cells, CELLS, compute);
}

static void check_fill(void (*work)(void *), struct filling *job, const int *expected)
{
    memset(job->cells, -1, CELLS * sizeof *job->cells);
    work(job);
    require(memcmp(job->cells, expected, CELLS * sizeof *expected) == 0,
            work == fill_yours ? "fill" : "The benchmark's own loop");
}

static void bench_chunks(void)
{
    printf("Uneven loop: ns for one cell under schedule(static, chunk). The array starts half way\n"
           "into a line. \"ideal\" is the serial time divided by the threads.\n\n");
    static const char *const headings[] = {"chunk",    "static", "spread %", "yours",
                                           "spread %", "ideal",  NULL};
    struct filling serial = {fresh_pages(CELLS * sizeof(int)), 0};
    const double ideal = timing_measure(fill_alone, &serial, RUNS).median / threads;
    char *pages = fresh_pages(CELLS * sizeof(int) + LINE_BYTES);
    struct filling job = {(void *)(pages + LINE_BYTES / 2), 0};
    check_fill(fill_yours, &job, serial.cells);

    struct contender contenders[] = {{.work = fill_chunks, .argument = &job},
                                     {.work = fill_yours, .argument = &job}};
    const int block = (CELLS + threads - 1) / threads;
    double over_single = 0;
    struct table table = table_open("chunks", headings);
    for (int chunk = 1; job.chunk < block; chunk *= 4) {
        job.chunk = chunk < block ? chunk : block;
        check_fill(fill_chunks, &job, serial.cells);
        double row[LENGTH(headings)] = {job.chunk, [5] = ideal / CELLS * 1e9};
        measure(contenders, LENGTH(contenders), CELLS, row + 1);
        table_row(&table, row);
        if (chunk == 1)
            over_single = ratio(&contenders[0], &contenders[1]);
    }
    table_close(&table);
    printf("Your fill is %.1f times as fast as chunks of 1, and %.1f times as fast as one block\n"
           "for each thread.\n\n",
           over_single, ratio(&contenders[0], &contenders[1]));
}

int main(void)
{
    omp_set_dynamic(0);
    threads = omp_get_max_threads();
    if (threads > omp_get_thread_limit())
        threads = omp_get_thread_limit();
    printf(
        "Threads: %d. Each time is the median of %d runs, and its spread is the distance between\n"
        "the quartiles.%s\n\n",
        threads, RUNS, threads == 1 ? " One thread shares nothing, so expect no effect." : "");
    bench_padding();
    bench_bins();
    bench_chunks();
    return 0;
}
