/* Times your all-reduces beside MPI_Allreduce, from 8 bytes to 32 MiB. All work in place, on the
 * same inputs in the same memory. They take turns, so that a busy spell slows them alike, and each
 * figure is a median. The sums of every timed call are checked. */
#include "checkers/mpi/plain/stopwatch.h"
#include "labkit_mpi.h"
#include "methods.h"
#include "table.h"

#include <err.h>
#include <malloc.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    MAX_VALUES = (32 << 20) / sizeof(float),
    BATCH_VALUES = 1 << 14,
    PAGE_BYTES = 4096,
    MAX_CALLS = 64,
    FEWEST_RUNS = 3,
    PERIOD = 1021 /* Inputs repeat after this many. A prime, so that a misplaced chunk shows. */
};

static int rank;
static int size;
static int most_calls = MAX_CALLS;
static float *values;
static float *scratch;
static bool wrong[METHODS];
static long page_faults[METHODS]; /* On this rank, in each method's latest batch. */

/* A short call is timed as one of a batch, each on a fresh part of values. */
static int calls_for(int n)
{
    const int calls = BATCH_VALUES / n;
    return calls < 1 ? 1 : calls > most_calls ? most_calls : calls;
}

struct batch {
    allreduce_function *function;
    float *next;
    int n;
};

static void call_once(void *argument)
{
    struct batch *batch = argument;
    batch->function(batch->next, scratch, batch->n, MPI_COMM_WORLD);
    batch->next += batch->n;
}

static long page_faults_so_far(void)
{
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0)
        err(1, "cannot count page faults");
    return usage.ru_minflt + usage.ru_majflt;
}

/* Seconds for one call. Whole numbers add exactly in any order, for up to 4,000 ranks. */
static double time_method(int method, int n)
{
    const int calls = calls_for(n);
    for (int i = 0; i < calls * n; i++)
        values[i] = (float)(i % PERIOD + rank + 1);
    const long faults_before = page_faults_so_far();
    const double seconds =
        stopwatch_once(call_once, &(struct batch){methods[method].function, values, n}, calls);
    page_faults[method] = page_faults_so_far() - faults_before;

    const int sum_of_ranks = size * (size + 1) / 2;
    bool differs = false;
    for (int i = 0; i < calls * n; i++)
        differs |= values[i] != (float)(i % PERIOD * size + sum_of_ranks);
    wrong[method] = on_any_rank(differs);
    return seconds;
}

/* The median seconds of each method, or NaN for one whose sums are wrong. Run 0 warms up, and each
 * run starts with another method. */
static void time_methods(int n, double budget, double medians[METHODS])
{
    double seconds[METHODS][STOPWATCH_MOST_RUNS];
    const double deadline = MPI_Wtime() + budget;
    int runs = 0;
    do {
        for (int turn = 0; turn < METHODS; turn++) {
            const int method = (runs + turn) % METHODS;
            if (!wrong[method])
                seconds[method][runs] = time_method(method, n);
        }
        runs++;
    } while (runs <= FEWEST_RUNS ||
             (runs < STOPWATCH_MOST_RUNS && !on_any_rank(MPI_Wtime() > deadline)));
    for (int method = 0; method < METHODS; method++)
        medians[method] = wrong[method] ? NAN : timing_median(seconds[method] + 1, runs - 1);
}

struct trip {
    MPI_Comm pair;
    int n;
};

/* Between two ranks, a broadcast is one message. */
static void there_and_back(void *argument)
{
    const struct trip *trip = argument;
    for (int root = 0; root < 2 && trip->pair != MPI_COMM_NULL; root++)
        MPI_Bcast(values, trip->n, MPI_FLOAT, root, trip->pair);
}

/* Seconds for a message of n values between the first rank and the last. */
static double time_message(int n)
{
    if (size == 1)
        return 0;
    struct trip trip = {.n = n};
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0 || rank == size - 1 ? 0 : MPI_UNDEFINED, rank,
                   &trip.pair);
    const double seconds = stopwatch_median(there_and_back, &trip, calls_for(n), 9) / 2;
    if (trip.pair != MPI_COMM_NULL)
        MPI_Comm_free(&trip.pair);
    return seconds;
}

static void summarise(const double medians[METHODS])
{
    for (int method = 0; method < METHODS; method++)
        if (wrong[method])
            printf("Not timed: %s, whose sums are wrong or not yet written. Try make test.\n",
                   methods[method].name);
    if (size == 1)
        puts("One rank has nothing to send, so there is no ratio. Try NP=2.");
    else if (!wrong[RING])
        printf("At 32 MiB on %d ranks, the ring has %.2f times the speed of MPI_Allreduce "
               "(%.2f ms against %.2f ms).\nIn their last calls, rank 0 had %ld and %ld page "
               "faults.\n",
               size, medians[LIBRARY] / medians[RING], medians[RING] * 1e3, medians[LIBRARY] * 1e3,
               page_faults[RING], page_faults[LIBRARY]);
}

int main(void)
{
    /* The library allocates its own scratch in each call. If malloc gave that back to the kernel,
     * the library alone would pay for page faults every time. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    /* Some processors copy at half speed to an address just past the source's place in its page.
     * Large blocks from malloc lie so, and none of them starts half way into a page. */
    float *room = aligned_alloc(PAGE_BYTES, sizeof *room * 2 * MAX_VALUES + PAGE_BYTES);
    if (!room)
        err(1, "cannot hold two vectors of 32 MiB");
    values = room + PAGE_BYTES / 2 / sizeof *room;
    scratch = values + MAX_VALUES;

    /* A page costs a fault when it is first touched. Pay for that now. */
    for (int i = 0; i < MAX_VALUES; i++)
        values[i] = scratch[i] = 1;

    /* Ranks that share a core wait a time slice for each message, and batches would take minutes.
     */
    most_calls = 1;
    if (time_message(1) < 1e-4 && time_method(LIBRARY, 1) < 1e-3)
        most_calls = MAX_CALLS;

    const int chunk = MAX_VALUES / size;
    const double alpha = time_message(1);
    const double beta = fmax(time_message(chunk) - alpha, 0) / (double)(chunk * sizeof(float));
    struct table table = {0};
    if (rank == 0) {
        printf("p = %d, alpha = %.2f us, beta = %.3f ns a byte. Times are for one call.\n\n", size,
               alpha * 1e6, beta * 1e9);
        static const char *const headings[] = {"bytes",         "MPI us",           "ring us",
                                               "halving us",    "server us",        "trees us",
                                               "ring model us", "halving model us", NULL};
        table = table_open("allreduce", headings);
    }

    const int q = 1 << (int)log2(size);
    double medians[METHODS];
    for (int n = 2; n <= MAX_VALUES; n *= 4) {
        time_methods(n, n == MAX_VALUES ? 5 : 0.6, medians);
        const double bytes = (double)(n * sizeof(float));
        const double ring = 2 * (size - 1) * (alpha + beta * bytes / size);
        const double halving = 2 * log2(q) * alpha + 2 * beta * bytes * (q - 1) / q +
                               (size == q ? 0 : 2 * (alpha + beta * bytes));
        if (rank == 0)
            table_row(&table, (const double[]){bytes, medians[LIBRARY] * 1e6, medians[RING] * 1e6,
                                               medians[HALVING] * 1e6, medians[SERVER] * 1e6,
                                               medians[TREES] * 1e6, ring * 1e6, halving * 1e6});
    }
    if (rank == 0) {
        table_close(&table);
        summarise(medians);
    }
    free(room);
    return MPI_Finalize();
}
