/* Times your farm against the length of a chunk, and your pipeline against the number of
 * micro-batches. Both are shown as efficiency: the time that the work alone takes, shared evenly,
 * over the time measured. Every timed result is checked. */
#include "checkers/mpi/plain/stopwatch.h"
#include "farm.h"
#include "labkit_mpi.h"
#include "pipeline.h"
#include "table.h"
#include "workload.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum {
    RUNS = 5,
    MODEL_WORKERS = 16,
    ITEMS = 1 << 16,
    STAGE_STEPS = 100
};

/* A sweep ends at the first run that takes longer: ranks that share a core would need minutes. */
static const double slow_seconds = 0.4;

static int rank;
static int size;

/* One point of a sweep. */
struct trial {
    const long *inputs;
    const long *expected;
    long *results;
    int length; /* Of a chunk or a micro-batch. */
};

/* The median seconds of work, or NaN if the rank `owner` gets wrong results. */
static double time_trial(void (*work)(void *), struct trial *trial, int count, int owner)
{
    double seconds[RUNS];
    int runs = 0;
    do {
        memcpy(trial->results, trial->inputs, count * sizeof(long));
        seconds[runs] = stopwatch_once(work, trial, 1);
        if (on_any_rank(rank == owner &&
                        memcmp(trial->results, trial->expected, count * sizeof(long)) != 0))
            return NAN;
    } while (seconds[runs++] < slow_seconds && runs < RUNS);
    return timing_median(seconds, runs);
}

static void farm_once(void *argument)
{
    const struct trial *trial = argument;
    if (rank == 0)
        farm_master(trial->inputs, trial->results, PIXELS, trial->length, MPI_COMM_WORLD);
    else
        farm_worker(iterations_at, MPI_COMM_WORLD);
}

static void draw_alone(void *argument)
{
    long *results = argument;
    for (int pixel = 0; pixel < PIXELS && rank == 0; pixel++)
        results[pixel] = iterations_at(pixel);
}

/* Between two ranks, a broadcast is one message. */
static void there_and_back(void *argument)
{
    const MPI_Comm *pair = argument;
    long value = 0;
    for (int root = 0; root < 2 && rank < 2; root++)
        MPI_Bcast(&value, 1, MPI_LONG, root, *pair);
}

static double time_round_trip(void)
{
    MPI_Comm pair;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 2, rank, &pair);
    const double seconds = stopwatch_median(there_and_back, &pair, 20, RUNS);
    MPI_Comm_free(&pair);
    return seconds;
}

/* The seconds of a farm with more workers than a laptop has cores. The master deals with one chunk
 * at a time, which takes it a round trip, and a pixel's time goes with its iterations. */
static double model_farm(const long *iterations, int chunk, double alone, double round_trip)
{
    long total = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++)
        total += iterations[pixel];
    double free_at[MODEL_WORKERS] = {0};
    double master = 0;
    double end = 0;
    for (int start = 0; start < PIXELS; start += chunk) {
        int first = 0;
        for (int worker = 1; worker < MODEL_WORKERS; worker++)
            first = free_at[worker] < free_at[first] ? worker : first;
        free_at[first] = master = fmax(master, free_at[first]) + round_trip;
        for (int pixel = start; pixel < start + chunk; pixel++)
            free_at[first] += alone * (double)iterations[pixel] / (double)total;
        end = fmax(end, free_at[first]);
    }
    return end;
}

static void bench_farm(void)
{
    long *pixels = new_numbers(PIXELS);
    long *expected = new_numbers(PIXELS);
    long *results = new_numbers(PIXELS);
    const double alone = stopwatch_median(draw_alone, expected, 1, RUNS);
    const double round_trip = time_round_trip();
    struct table table = {0};
    if (rank == 0) {
        printf(
            "The farm, with w = %d. The image takes %.1f ms alone, and a round trip %.2f us.\n\n",
            size - 1, alone * 1e3, round_trip * 1e6);
        static const char *const headings[] = {"chunk", "ms", "efficiency %", "model of 16 %",
                                               NULL};
        table = table_open("farm", headings);
    }
    double seconds = 0;
    for (int chunk = PIXELS; chunk >= 1; chunk /= 4) {
        struct trial trial = {pixels, expected, results, chunk};
        seconds = seconds < slow_seconds ? time_trial(farm_once, &trial, PIXELS, 0) : NAN;
        if (rank == 0)
            table_row(&table,
                      (const double[]){chunk, seconds * 1e3, 100 * alone / (size - 1) / seconds,
                                       100 * alone / MODEL_WORKERS /
                                           model_farm(expected, chunk, alone, round_trip)});
    }
    if (rank == 0)
        table_close(&table);
    free(pixels);
    free(expected);
    free(results);
}

static void stage(long *items, int count)
{
    for (int i = 0; i < count; i++) {
        unsigned long item = items[i];
        for (int step = 0; step < STAGE_STEPS; step++)
            item = (item ^ item >> 7) * 31 + 1;
        items[i] = (long)(item >> 1);
    }
}

/* Every rank runs it at once, as in a full pipeline. */
static void stage_alone(void *items)
{
    stage(items, ITEMS);
}

static void pipeline_once(void *argument)
{
    const struct trial *trial = argument;
    pipeline_run(trial->results, ITEMS, trial->length, stage, MPI_COMM_WORLD);
}

static void bench_pipeline(void)
{
    long *inputs = new_numbers(ITEMS);
    long *expected = new_numbers(ITEMS);
    long *results = new_numbers(ITEMS);
    for (int stages = 0; stages < size && rank == size - 1; stages++)
        stage(expected, ITEMS);
    const double alone = stopwatch_median(stage_alone, results, 1, RUNS);
    struct table table = {0};
    if (rank == 0) {
        printf("The pipeline, with p = %d. One stage takes %.1f ms alone.\n\n", size, alone * 1e3);
        static const char *const headings[] = {"micro-batches", "ms", "efficiency %", "model %",
                                               NULL};
        table = table_open("pipeline", headings);
    }
    double seconds = 0;
    for (int batches = 1; batches <= ITEMS; batches *= 4) {
        struct trial trial = {inputs, expected, results, ITEMS / batches};
        seconds = seconds < slow_seconds ? time_trial(pipeline_once, &trial, ITEMS, size - 1) : NAN;
        if (rank == 0)
            table_row(&table, (const double[]){batches, seconds * 1e3, 100 * alone / seconds,
                                               100.0 * batches / (batches + size - 1)});
    }
    if (rank == 0)
        table_close(&table);
    free(inputs);
    free(expected);
    free(results);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2) {
        warnx("a farm needs a master and a worker. Try NP=2.");
        MPI_Finalize();
        return 2;
    }
    limit_waiting();
    bench_farm();
    bench_pipeline();
    if (rank == 0)
        puts("nan marks a wrong result (try make test), or a point left out after a slow one.");
    return MPI_Finalize();
}
