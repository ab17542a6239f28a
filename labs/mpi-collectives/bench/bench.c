/* The time of your broadcast and of the library's against message size, beside a model. */
#include "broadcast.h"
#include "checkers/mpi/plain/stopwatch.h"
#include "generator.h"
#include "local.h"
#include "table.h"

#include <math.h>
#include <stdbool.h>

enum {
    SMALLEST = 8,
    LARGEST = 8 << 20,
    LONG_MESSAGE = 1 << 20,
    FEWEST_RUNS = 3
};

static const double seconds_a_point = 0.5;

struct trial {
    bool yours;
    MPI_Comm comm; /* MPI_COMM_NULL on a rank that sits this one out. */
    int size;
    unsigned char *buffer;
    int bytes;
    int root;
};

/* From a fixed root, broadcasts in a row would overlap, and look faster than any one is. So the
 * root moves back by one rank each time, to a rank that a tree tends to reach late. */
static void broadcast_once(void *argument)
{
    struct trial *trial = argument;
    if (trial->comm == MPI_COMM_NULL)
        return;
    if (trial->yours)
        broadcast(trial->buffer, trial->bytes, MPI_BYTE, trial->root, trial->comm);
    else
        MPI_Bcast(trial->buffer, trial->bytes, MPI_BYTE, trial->root, trial->comm);
    trial->root = (trial->root > 0 ? trial->root : trial->size) - 1;
}

/* Many short runs, within a limit of time: the median then ignores those that were interrupted. */
static double microseconds(struct trial trial)
{
    const int calls = trial.bytes < LONG_MESSAGE ? 32 : 4;
    double seconds[STOPWATCH_MOST_RUNS];
    double spent = stopwatch_once(broadcast_once, &trial, calls) * calls; /* To warm up. */
    int runs = 0;
    while (runs < FEWEST_RUNS || (runs < STOPWATCH_MOST_RUNS && spent < seconds_a_point)) {
        seconds[runs] = stopwatch_once(broadcast_once, &trial, calls);
        spent += seconds[runs++] * calls;
    }
    return timing_median(seconds, runs) * 1e6;
}

static bool arrives_everywhere(unsigned char *buffer, int bytes, int rank, int size)
{
    int right = 1;
    for (int root = 0; root < size; root++) {
        for (int i = 0; i < bytes; i++)
            buffer[i] = (unsigned char)(generator_mix((uint64_t)i + root) + (rank != root));
        broadcast(buffer, bytes, MPI_BYTE, root, MPI_COMM_WORLD);
        for (int i = 0; i < bytes; i++)
            right &= buffer[i] == (unsigned char)generator_mix((uint64_t)i + root);
    }
    MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
    return right;
}

struct model {
    double latency;  /* Microseconds for a message, however short. */
    double per_byte; /* Microseconds more for each byte. */
};

/* A broadcast between two ranks is one message. */
static struct model fit_model(unsigned char *buffer, int rank)
{
    MPI_Comm pair;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 2 ? 0 : MPI_UNDEFINED, 0, &pair);
    const double small = microseconds((struct trial){false, pair, 2, buffer, SMALLEST, 0});
    const double large = microseconds((struct trial){false, pair, 2, buffer, LARGEST, 0});
    if (pair != MPI_COMM_NULL)
        MPI_Comm_free(&pair);
    return (struct model){small, fmax(large - small, 0) / (LARGEST - SMALLEST)};
}

static void compare(unsigned char *buffer, int rank, int size)
{
    const struct model model = fit_model(buffer, rank);
    static const char *const headings[] = {"bytes",      "yours",        "MPI_Bcast",
                                           "tree model", "linear model", NULL};
    struct table table = {0};
    if (rank == 0) {
        printf("Microseconds a broadcast with NP=%d (medians).\n", size);
        printf("The models take one message to cost %.2f microseconds, plus its bytes at %.1f "
               "GB/s.\n\n",
               model.latency, 1e-3 / model.per_byte);
        table = table_open("broadcast", headings);
    }
    for (int bytes = SMALLEST; bytes <= LARGEST; bytes *= 4) {
        const double yours =
            microseconds((struct trial){true, MPI_COMM_WORLD, size, buffer, bytes, 0});
        const double library =
            microseconds((struct trial){false, MPI_COMM_WORLD, size, buffer, bytes, 0});
        const double message = model.latency + model.per_byte * bytes;
        if (rank == 0)
            table_row(&table, (const double[]){bytes, yours, library, ceil(log2(size)) * message,
                                               (size - 1) * message});
    }
    if (rank == 0)
        table_close(&table);
}

int main(void)
{
    int rank;
    int size;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size < 2) {
        fputs("The benchmark needs two ranks or more, since one sends nothing. Try NP=2.\n",
              stderr);
        MPI_Finalize();
        return 1;
    }

    unsigned char *buffer = allocate(LARGEST, 1);
    bool right = true;
    for (int bytes = SMALLEST; right && bytes <= LARGEST; bytes *= 4)
        right = arrives_everywhere(buffer, bytes, rank, size);
    if (right)
        compare(buffer, rank, size);
    else if (rank == 0)
        fputs("Your broadcast does not deliver the data. The benchmark needs task 5.\n", stderr);
    free(buffer);
    MPI_Finalize();
    return right ? 0 : 1;
}
