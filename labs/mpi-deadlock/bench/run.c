/* Shifts a ring on plain MPI, with no checker. ARGS="WAY COUNT" makes one shift of COUNT doubles.
 * Without COUNT the block doubles in size each time, and without WAY every rank sends first. */
#include "watchdog.h"
#include "ways.h"

enum {
    PATIENCE_SECONDS = 5,
    LONGEST_SERIES = 1 << 20,
    MAX_VALUES = 1 << 24
};

static int rank;
static int size;

/* Wrong, although it works for as long as MPI_Send returns without waiting for the receiver. */
static void by_sending_first(void *argument)
{
    const struct blocks *blocks = argument;
    watchdog_start(PATIENCE_SECONDS, "MPI_Send", blocks->count * (long)sizeof(double));
    MPI_Send(blocks->outgoing, blocks->count, MPI_DOUBLE, (rank + 1) % size, 0, MPI_COMM_WORLD);
    watchdog_stop();
    MPI_Recv(blocks->incoming, blocks->count, MPI_DOUBLE, (rank + size - 1) % size, 0,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static const struct way {
    const char *name;
    const char *place;
    void (*shift)(void *blocks);
} ways[] = {{"send-first", "the send-first ring", by_sending_first},
            {"odd-even", "shift_odd_even", by_odd_even},
            {"sendrecv", "shift_sendrecv", by_sendrecv},
            {"nonblocking", "shift_nonblocking", by_nonblocking}};

static const struct way *way_named(const char *name)
{
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (strcmp(ways[i].name, name) == 0)
            return &ways[i];
    return NULL;
}

/* Negative if text is not a count. */
static int read_count(const char *text)
{
    char *end;
    const long count = strtol(text, &end, 10);
    return end == text || *end || count < 0 || count > MAX_VALUES ? -1 : (int)count;
}

static bool try_shift(const struct way *way, int count)
{
    const long bytes = count * (long)sizeof(double);
    struct blocks blocks = blocks_create(count);
    watchdog_start(PATIENCE_SECONDS, way->place, bytes);
    way->shift(&blocks);
    watchdog_stop();
    const bool right = blocks_shifted(&blocks);
    if (rank == 0) {
        printf("%s, NP=%d: %7d doubles, %7ld bytes: %s\n", way->name, size, count, bytes,
               right ? "arrived" : "WRONG VALUES");
        fflush(stdout);
    }
    blocks_destroy(&blocks);
    return right;
}

static int run(int argc, char **argv)
{
    const struct way *way = argc > 1 ? way_named(argv[1]) : &ways[0];
    const int count = argc > 2 ? read_count(argv[2]) : 0;
    if (!way || count < 0 || argc > 3) {
        if (rank == 0)
            fprintf(stderr,
                    "Usage: make run NP=4 ARGS=\"WAY COUNT\"\n"
                    "WAY is send-first, odd-even, sendrecv or nonblocking.\n"
                    "COUNT is a number of doubles, from 0 to %d. Leave it out to try a series.\n",
                    MAX_VALUES);
        return 2;
    }
    if (argc == 3)
        return try_shift(way, count) ? 0 : 1;
    for (int next = 1; next <= LONGEST_SERIES; next *= 2)
        if (!try_shift(way, next))
            return 1;
    return 0;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const int status = run(argc, argv);
    MPI_Finalize();
    return status;
}
