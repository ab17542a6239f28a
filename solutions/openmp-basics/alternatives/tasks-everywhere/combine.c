/* Task 3 with tasks: a task reduction, and a taskloop for each generation. */
#include "combine.h"

#include <limits.h>
#include <string.h>

struct summary summarise(int count, long (*sample)(int i))
{
    long sum = 0;
    long least = LONG_MAX;
    long greatest = LONG_MIN;

#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(+ : sum) reduction(min : least) reduction(max : greatest)
    for (unsigned i = 0; i < (unsigned)count; i++) {
        const long value = sample((int)i);
        sum += value;
        least = value < least ? value : least;
        greatest = value > greatest ? value : greatest;
    }
    return (struct summary){sum, least, greatest};
}

void evolve(int *cells, int *scratch, int count, int generations,
            int (*rule)(int left, int middle, int right))
{
    const unsigned size = (unsigned)count;
#pragma omp parallel
#pragma omp single
    for (int generation = 0; generation < generations; generation++) {
#pragma omp taskloop
        for (unsigned i = 0; i < size; i++)
            scratch[i] = rule(cells[(i + size - 1) % size], cells[i], cells[(i + 1) % size]);
        memcpy(cells, scratch, size * sizeof *cells);
    }
}
