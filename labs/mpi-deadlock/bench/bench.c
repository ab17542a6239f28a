/* Finds this MPI's eager limit, then times the ping-pong and the three ring shifts. */
#include "checkers/mpi/plain/stopwatch.h"
#include "pingpong.h"
#include "table.h"
#include "watchdog.h"
#include "ways.h"

enum {
    MAX_BYTES = 1 << 21,
    RUNS = 7,
    MAX_CALLS = 20000,
    PATIENCE_SECONDS = 20,
    TAG_DATA = 100,
    TAG_RETURNED = 101
};

static const double LATE_SECONDS = 0.002;
static const double VERY_LATE_SECONDS = 0.1;
static const double RUN_SECONDS = 0.015;

static int rank;
static int size;

struct late_send {
    double seconds;
    bool was_buffered;
};

/* Rank 0 sends, and then reports that MPI_Send has returned. Rank 1 puts off its receive until it
 * sees that report, or until `delay` is over. It always receives in the end, so nothing can hang;
 * and a report that comes first proves that the message was buffered. */
static struct late_send send_to_late_receiver(int bytes, double delay, MPI_Comm pair)
{
    static char data[MAX_BYTES];
    double seconds = 0;
    int reported = 0;
    MPI_Barrier(pair);
    const double start = MPI_Wtime();
    if (rank == 0) {
        MPI_Send(data, bytes, MPI_CHAR, 1, TAG_DATA, pair);
        seconds = MPI_Wtime() - start;
        MPI_Send(&seconds, 1, MPI_DOUBLE, 1, TAG_RETURNED, pair);
    } else {
        while (!reported && MPI_Wtime() - start < delay)
            MPI_Iprobe(0, TAG_RETURNED, pair, &reported, MPI_STATUS_IGNORE);
        MPI_Recv(data, bytes, MPI_CHAR, 0, TAG_DATA, pair, MPI_STATUS_IGNORE);
        MPI_Recv(&seconds, 1, MPI_DOUBLE, 0, TAG_RETURNED, pair, MPI_STATUS_IGNORE);
    }
    MPI_Bcast(&reported, 1, MPI_INT, 1, pair);
    return (struct late_send){seconds, reported};
}

/* A busy machine can hold up the report, so one "no" is not believed. */
static bool is_buffered(int bytes, MPI_Comm pair)
{
    for (int attempt = 0; attempt < 2; attempt++)
        if (send_to_late_receiver(bytes, VERY_LATE_SECONDS, pair).was_buffered)
            return true;
    return false;
}

/* The largest message up to MAX_BYTES that is buffered, by bisection; -1 if none is. */
static int find_eager_limit(MPI_Comm pair)
{
    int buffered = -1;
    int waits = MAX_BYTES + 1;
    while (waits - buffered > 1) {
        const int middle = buffered + (waits - buffered) / 2;
        if (is_buffered(middle, pair))
            buffered = middle;
        else
            waits = middle;
    }
    return buffered;
}

static void say_limit(int limit)
{
    const int doubles = limit / (int)sizeof(double);
    if (limit < 0)
        printf("This MPI buffers no message at all.\n");
    else if (limit == MAX_BYTES)
        printf("This MPI buffers every message that was tried, up to %d bytes.\n", limit);
    else
        printf("Eager limit from rank 0 to rank 1: %d bytes. So MPI_Send buffers %d doubles, and\n"
               "waits for the receiver with %d.\n",
               limit, doubles, doubles + 1);
    printf("\nMicroseconds in MPI_Send (median of %d), with a receiver up to %g ms late.\n\n", RUNS,
           LATE_SECONDS * 1e3);
}

static void add_late_row(const struct table *table, int bytes, int limit, MPI_Comm pair)
{
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++)
        seconds[run] = send_to_late_receiver(bytes, LATE_SECONDS, pair).seconds;
    if (rank == 0)
        table_row(table, (const double[]){bytes, timing_median(seconds, RUNS) * 1e6,
                                          LATE_SECONDS * 1e6, limit});
}

static void measure_eager_limit(MPI_Comm pair)
{
    static const char *const headings[] = {"bytes", "MPI_Send", "delay", "limit", NULL};
    const int limit = find_eager_limit(pair);
    struct table table = {0};
    if (rank == 0) {
        say_limit(limit);
        table = table_open("eager", headings);
    }
    for (int bytes = 8; bytes <= MAX_BYTES; bytes *= 2) {
        add_late_row(&table, bytes, limit, pair);
        if (bytes < MAX_BYTES)
            for (int edge = limit; edge <= limit + 1; edge++)
                if (bytes < edge && edge < 2 * bytes)
                    add_late_row(&table, edge, limit, pair);
    }
    if (rank == 0)
        table_close(&table);
}

/* A barrier at which ranks sleep, and so leave the cores to the two that are measuring. */
static void sleep_until_all_arrive(void)
{
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; !done; usleep(10000))
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

static void by_ping_pong(void *argument)
{
    const struct blocks *blocks = argument;
    ping_pong(blocks->incoming, blocks->count, 1, 1.0, MPI_COMM_WORLD);
}

static bool ball_is_right(const struct blocks *blocks)
{
    const bool plays = rank < 2;
    bool right = true;
    for (int i = 0; i < blocks->count; i++)
        right &= blocks->incoming[i] == (plays ? value_at(0, i) + (i == 0) : value_at(rank, i));
    return all_agree(right);
}

static const struct job {
    const char *name;
    void (*call)(void *blocks);
    bool (*is_right)(const struct blocks *);
} jobs[] = {{"ping_pong", by_ping_pong, ball_is_right},
            {"shift_sendrecv", by_sendrecv, blocks_shifted},
            {"shift_nonblocking", by_nonblocking, blocks_shifted},
            {"shift_odd_even", by_odd_even, blocks_shifted}};

enum {
    JOBS = sizeof jobs / sizeof *jobs
};

static bool gives_right_result(const struct job *job, int count)
{
    struct blocks blocks = blocks_create(count);
    watchdog_start(PATIENCE_SECONDS, job->name, count * (long)sizeof(double));
    job->call(&blocks);
    const bool right = job->is_right(&blocks);
    watchdog_stop();
    blocks_destroy(&blocks);
    if (!right && rank == 0)
        printf("%s gives a wrong result with count = %d, so your functions are not timed.\n"
               "Get `make test` to pass first.\n",
               job->name, count);
    return right;
}

static bool all_are_right(void)
{
    for (int bytes = 8; bytes <= MAX_BYTES; bytes *= 4)
        for (int job = 0; job < JOBS; job++)
            if (!gives_right_result(&jobs[job], bytes / (int)sizeof(double)))
                return false;
    return true;
}

static double microseconds_for(const struct job *job, int bytes)
{
    struct blocks blocks = blocks_create(bytes / (int)sizeof(double));
    watchdog_start(PATIENCE_SECONDS, job->name, bytes);
    int calls = 1;
    while (calls < MAX_CALLS && calls * stopwatch_once(job->call, &blocks, calls) < RUN_SECONDS / 2)
        calls *= 2;
    const double seconds = stopwatch_median(job->call, &blocks, calls, RUNS);
    watchdog_stop();
    blocks_destroy(&blocks);
    return seconds * 1e6;
}

static void measure_shifts(void)
{
    static const char *const headings[] = {"bytes",       "message",  "sendrecv",
                                           "nonblocking", "odd-even", NULL};
    struct table table = {0};
    if (rank == 0) {
        printf("Microseconds for one message (half a trip of ping_pong) and for each shift, with\n"
               "NP=%d (median of %d runs).\n\n",
               size, RUNS);
        table = table_open("shifts", headings);
    }
    for (int bytes = 8; bytes <= MAX_BYTES; bytes *= 4) {
        double row[1 + JOBS] = {bytes};
        for (int job = 0; job < JOBS; job++)
            row[1 + job] = microseconds_for(&jobs[job], bytes);
        row[1] /= 2;
        if (rank == 0)
            table_row(&table, row);
    }
    if (rank == 0)
        table_close(&table);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    if (size == 1) {
        printf(
            "The benchmark needs two ranks, since one has nobody to send to. Give NP=2 or more.\n");
        MPI_Finalize();
        return 2;
    }

    MPI_Comm pair;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 2, rank, &pair);
    if (rank < 2)
        measure_eager_limit(pair);
    sleep_until_all_arrive();
    MPI_Comm_free(&pair);

    if (all_are_right())
        measure_shifts();
    MPI_Finalize();
    return 0;
}
