/* make run NP=4 ARGS=1000
 * Sums that many random gradients in each way, and compares the results with MPI_Allreduce's. */
#include "generator.h"
#include "methods.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_VALUES = 100000000
};

static void make_gradients(float *values, int n, int rank)
{
    struct generator numbers = {generator_mix(rank + 1)};
    for (int i = 0; i < n; i++)
        values[i] = (float)generator_below(&numbers, 2000001) / 1e6F - 1;
}

/* Rank 0 prints how many sums differ, and by how much, on the rank where that is worst. */
static void compare(const char *name, const float *values, const float *expected, int n, int rank)
{
    double count = 0;
    double largest = 0;
    for (int i = 0; i < n; i++) {
        count += values[i] != expected[i];
        largest = isnan(values[i]) ? INFINITY : fmax(largest, fabsf(values[i] - expected[i]));
    }
    double worst[2];
    MPI_Reduce((double[]){count, largest}, worst, 2, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%-8s %9.0f of %d sums differ from MPI_Allreduce's, by at most %.2g\n", name,
               worst[0], n, worst[1]);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    char *end = NULL;
    const long asked = argc > 1 ? strtol(argv[1], &end, 10) : 1000;
    if (argc > 2 || (end && *end) || asked < 1 || asked > MAX_VALUES) {
        if (rank == 0)
            warnx("ARGS is the number of values, from 1 to %d.", MAX_VALUES);
        MPI_Finalize();
        return 2;
    }
    const int n = (int)asked;
    float *expected = calloc(n, sizeof *expected);
    float *values = calloc(n, sizeof *values);
    float *scratch = calloc(n, sizeof *scratch);
    if (!expected || !values || !scratch)
        err(1, "cannot hold %d values", n);

    make_gradients(expected, n, rank);
    methods[LIBRARY].function(expected, scratch, n, MPI_COMM_WORLD);
    for (int method = LIBRARY + 1; method < METHODS; method++) {
        make_gradients(values, n, rank);
        methods[method].function(values, scratch, n, MPI_COMM_WORLD);
        compare(methods[method].name, values, expected, n, rank);
    }
    free(expected);
    free(values);
    free(scratch);
    return MPI_Finalize();
}
