/* make run NP=5 ARGS=1024
 * Farms out a Mandelbrot image in chunks of that many pixels, then sorts 4,096 values from each
 * rank. It prints how much of each job fell to each rank. */
#include "farm.h"
#include "generator.h"
#include "sort.h"
#include "workload.h"

#include <stdio.h>

enum {
    VALUES_EACH = 4096
};

enum tally {
    TASKS,
    ITERATIONS,
    COMPARISONS,
    TALLIES
};

static long tallies[TALLIES];

static long solve(long pixel)
{
    const long iterations = iterations_at(pixel);
    tallies[TASKS]++;
    tallies[ITERATIONS] += iterations;
    return iterations;
}

static int compare(const void *left, const void *right)
{
    const long one = *(const long *)left;
    const long other = *(const long *)right;
    tallies[COMPARISONS]++;
    return (one > other) - (one < other);
}

static void run_farm(int rank, int chunk)
{
    if (rank > 0) {
        farm_worker(solve, MPI_COMM_WORLD);
        return;
    }
    long *pixels = new_numbers(PIXELS);
    long *results = new_numbers(PIXELS);
    farm_master(pixels, results, PIXELS, chunk, MPI_COMM_WORLD);
    free(pixels);
    free(results);
}

static void run_sort(int rank)
{
    long values[VALUES_EACH];
    struct generator numbers = {generator_mix(rank + 1)};
    for (int i = 0; i < VALUES_EACH; i++)
        values[i] = generator_below(&numbers, 1000000000);
    free(tree_sort(values, VALUES_EACH, compare, MPI_COMM_WORLD).values);
}

static void print_tallies(int rank, int size)
{
    long *all = new_numbers(size * TALLIES);
    MPI_Gather(tallies, TALLIES, MPI_LONG, all, TALLIES, MPI_LONG, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        puts("rank  farm: pixels  iterations  sort: comparisons");
        const long *row = all;
        for (int each = 0; each < size; each++, row += TALLIES)
            printf("%4d  %12ld  %10ld  %17ld\n", each, row[TASKS], row[ITERATIONS],
                   row[COMPARISONS]);
    }
    free(all);
}

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    char *end = NULL;
    const long chunk = argc > 1 ? strtol(argv[1], &end, 10) : 1024;
    if (size < 2 || argc > 2 || (end && *end) || chunk < 1 || chunk > PIXELS) {
        if (rank == 0)
            warnx("NP is 2 or more, and ARGS is the pixels in a chunk, from 1 to %d.", PIXELS);
        MPI_Finalize();
        return 2;
    }
    limit_waiting();
    run_farm(rank, (int)chunk);
    run_sort(rank);
    print_tallies(rank, size);
    return MPI_Finalize();
}
