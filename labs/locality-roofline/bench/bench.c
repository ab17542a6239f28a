/* Measures this machine's two roofs on one core, and times the kernels under them. */
#include "bench_kernels.h"
#include "generator.h"
#include "model.h"
#include "table.h"
#include "timing.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMNS = 4096,
    GRID_ROWS = 16,
    STREAM_RUNS = 21,
    MATRIX_RUNS = 7
};

static struct blocks blocks;

static uint64_t result_hash(const struct contender *contender, size_t count)
{
    for (size_t i = 0; i < count; i++)
        blocks.output[i] = -1;
    contender->work(contender->argument);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &blocks.output[i], sizeof bits);
        hash += generator_mix(bits + generator_mix(i));
    }
    return hash;
}

/* The first contender is the starting code, and the second the student's. */
static void check_alike(const char *name, const struct contender *pair, size_t count)
{
    if (result_hash(&pair[0], count) != result_hash(&pair[1], count))
        errx(1, "%s gives a wrong result. Get `make test` to pass first.", name);
}

struct race {
    struct timing naive;
    struct timing yours;
};

static struct race run_race(const char *name, void (*naive)(void *), void (*yours)(void *),
                            struct shape shape)
{
    struct contender pair[] = {{.work = naive, .argument = &shape},
                               {.work = yours, .argument = &shape}};
    check_alike(name, pair, blocks.cells);
    timing_compare(pair, 2, MATRIX_RUNS);
    return (struct race){pair[0].timing, pair[1].timing};
}

/* The plots name the rows of their tables in these orders. */
enum {
    SUMS,
    FUSE,
    TRANSPOSE_UNEVEN,
    TRANSPOSE_EVEN,
    SWEEP,
    RACES
};
enum {
    THREE_LOOPS,
    FUSED,
    ELEMENT_0,
    NO_ARITHMETIC,
    STREAM_ONE,
    STREAM_FOUR,
    ARITHMETIC,
    STREAMS
};

static double speedup(struct race race)
{
    return race.naive.median / race.yours.median;
}

static void report_speedups(const struct race *races, struct shape uneven, struct shape even,
                            struct shape grid)
{
    printf("Your kernels against the starting code. 1: column sums, %zu x %zu. 2: combine.\n"
           "3: transpose, the same shape. 4: transpose, %zu x %zu. 5: sweep, %zu x %zu.\n\n",
           uneven.rows, uneven.columns, even.rows, even.columns, grid.rows, grid.columns);
    static const char *const headings[] = {
        "kernel", "naive ms", "naive spread %", "your ms", "your spread %", "speedup", NULL};
    struct table table = table_open("speedup", headings);
    for (int i = 0; i < RACES; i++)
        table_row(&table,
                  (const double[]){i + 1, 1e3 * races[i].naive.median,
                                   timing_spread(races[i].naive), 1e3 * races[i].yours.median,
                                   timing_spread(races[i].yours), speedup(races[i])});
    table_close(&table);
}

static void report_watermarks(const struct contender *streams)
{
    puts("High watermarks. 1: the three loops. 2: the same with no arithmetic. 3: the same with "
         "every\n"
         "access to element 0. 4: your combine.\n");
    static const char *const headings[] = {"experiment", "ns an element", "spread %", NULL};
    static const int order[] = {THREE_LOOPS, NO_ARITHMETIC, ELEMENT_0, FUSED};
    struct table table = table_open("watermarks", headings);
    for (int i = 0; i < 4; i++) {
        const struct timing timing = streams[order[i]].timing;
        table_row(&table, (const double[]){i + 1, 1e9 * timing.median / (double)blocks.length,
                                           timing_spread(timing)});
    }
    table_close(&table);
}

static void report_roofline(const struct race *races, struct shape matrix, struct shape grid,
                            double peak, double bandwidth)
{
    /* With perfect reuse, the sums only read the matrix and the sweep reads each cell once. */
    static const struct loop unfused[] = {{1, 2, 1, 0}, {1, 2, 1, 0}, {1, 2, 1, 0}};
    static const struct loop fused = {3, 4, 1, 0}, adding = {1, 1, 0, 0}, mean = {4, 1, 1, 0};
    const struct {
        double intensity;
        size_t operations;
        struct timing timing;
    } points[] = {
        {arithmetic_intensity(unfused, 3, sizeof(double)), 3 * blocks.length, races[FUSE].naive},
        {arithmetic_intensity(&fused, 1, sizeof(double)), 3 * blocks.length, races[FUSE].yours},
        {arithmetic_intensity(&adding, 1, sizeof(double)), matrix.rows * matrix.columns,
         races[SUMS].naive},
        {arithmetic_intensity(&adding, 1, sizeof(double)), matrix.rows * matrix.columns,
         races[SUMS].yours},
        {arithmetic_intensity(&mean, 1, sizeof(double)), 4 * (grid.rows - 2) * (grid.columns - 2),
         races[SWEEP].naive},
        {arithmetic_intensity(&mean, 1, sizeof(double)), 4 * (grid.rows - 2) * (grid.columns - 2),
         races[SWEEP].yours},
    };
    if (!(attainable_flops(points[0].intensity, peak, bandwidth) > 0 && points[0].intensity > 0)) {
        puts("The roofline is drawn with your functions of task 3, so it is left out for now.\n");
        return;
    }

    puts("The roofline, with intensity and limit from your model.c. 1, 2: combine, naive and "
         "yours.\n"
         "3, 4: column sums. 5, 6: sweep. Rows 3 to 6 count only the bytes that must move.\n");
    static const char *const headings[] = {"kernel", "FLOP/byte",    "GFLOP/s",   "spread %",
                                           "limit",  "peak GFLOP/s", "roof GB/s", NULL};
    struct table table = table_open("roofline", headings);
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        table_row(&table,
                  (const double[]){(double)i + 1, points[i].intensity,
                                   (double)points[i].operations / points[i].timing.median / 1e9,
                                   timing_spread(points[i].timing),
                                   attainable_flops(points[i].intensity, peak, bandwidth) / 1e9,
                                   peak / 1e9, bandwidth / 1e9});
    table_close(&table);
}

/* For a loop that reads some arrays and writes one more, which is fetched and then written back. */
static double bytes_per_second(int arrays_read, size_t count, struct timing timing)
{
    return (arrays_read + 2) * (double)(count * sizeof(double)) / timing.median;
}

int main(void)
{
    blocks = allocate_blocks();
    struct contender streams[STREAMS] = {
        [THREE_LOOPS] = {.work = three_loops},
        [FUSED] = {.work = your_combine},
        [ELEMENT_0] = {.work = three_loops_on_element_0},
        [NO_ARITHMETIC] = {.work = three_loops_without_arithmetic},
        [STREAM_ONE] = {.work = stream_one},
        [STREAM_FOUR] = {.work = stream_four},
        [ARITHMETIC] = {.work = only_arithmetic},
    };
    check_alike("combine", streams, blocks.length);
    timing_compare(streams, STREAMS, STREAM_RUNS);
    const double peak = 4.0 * CHAINS * ROUNDS / streams[ARITHMETIC].timing.median;
    const double one = bytes_per_second(1, blocks.cells, streams[STREAM_ONE].timing);
    const double four = bytes_per_second(4, blocks.length, streams[STREAM_FOUR].timing);
    const double bandwidth = fmax(one, four);
    const double reached = bytes_per_second(4, blocks.length, streams[FUSED].timing);

    const struct shape even = {blocks.cells / COLUMNS, COLUMNS};
    const struct shape uneven = {even.rows - 95, even.columns - 93};
    const struct shape grid = {GRID_ROWS, blocks.cells / GRID_ROWS - 95};
    struct race races[RACES] = {[FUSE] = {streams[THREE_LOOPS].timing, streams[FUSED].timing}};
    races[SUMS] = run_race("column_sums", naive_sums, your_sums, uneven);
    races[TRANSPOSE_UNEVEN] = run_race("transpose", naive_transpose, your_transpose, uneven);
    races[TRANSPOSE_EVEN] = run_race("transpose", naive_transpose, your_transpose, even);
    races[SWEEP] = run_race("sweep", naive_sweep, your_sweep, grid);

    report_speedups(races, uneven, even, grid);
    report_watermarks(streams);
    report_roofline(races, uneven, grid, peak, bandwidth);

    printf("Compute roof: %.1f GFLOP/s, with 16-byte vectors and no fused multiply-add.\n"
           "Bandwidth roof: %.1f GB/s, the better of reading one array (%.1f) and four (%.1f) into "
           "another.\n"
           "Bytes that are written count twice throughout: fetched (write-allocate), then written "
           "back.\n"
           "Your combine is %.2f times as fast as the three loops, and reaches %.2f of the "
           "bandwidth roof.\n"
           "Your transpose is %.2f times as fast as the naive one, and %.2f times with sides that "
           "are powers of two.\n"
           "Your column sums are %.2f times as fast, and your sweep %.2f times.\n\n",
           peak / 1e9, bandwidth / 1e9, one / 1e9, four / 1e9, speedup(races[FUSE]),
           reached / bandwidth, speedup(races[TRANSPOSE_UNEVEN]), speedup(races[TRANSPOSE_EVEN]),
           speedup(races[SUMS]), speedup(races[SWEEP]));
    free(blocks.input);
    return 0;
}
