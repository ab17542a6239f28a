/* Three reductions, and one team that keeps both barriers of each generation. */
#include "combine.h"

#include <limits.h>

struct summary summarise(int count, long (*sample)(int i))
{
    long sum = 0, least = LONG_MAX, greatest = LONG_MIN;

#pragma omp parallel for reduction(+ : sum) reduction(min : least) reduction(max : greatest)
    for (int i = 0; i < count; i++) {
        const long value = sample(i);
        sum += value;
        if (value < least)
            least = value;
        if (value > greatest)
            greatest = value;
    }
    return (struct summary){sum, least, greatest};
}

void evolve(int *cells, int *scratch, int count, int generations,
            int (*rule)(int left, int middle, int right))
{
#pragma omp parallel
    for (int generation = 0; generation < generations; generation++) {
#pragma omp for
        for (int i = 0; i < count; i++)
            scratch[i] = rule(cells[(i + count - 1) % count], cells[i], cells[(i + 1) % count]);
#pragma omp for
        for (int i = 0; i < count; i++)
            cells[i] = scratch[i];
    }
}
