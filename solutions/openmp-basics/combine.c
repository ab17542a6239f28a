/* Task 3: loops whose threads need each other's results. */
#include "combine.h"

#include <limits.h>

struct summary summarise(int count, long (*sample)(int i))
{
    /* A reduction takes variables, not members of a struct. Their values here are combined into
     * the result too, so each starts as the value that changes nothing. */
    long sum = 0;
    long least = LONG_MAX;
    long greatest = LONG_MIN;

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
    /* Every thread counts through all the generations, and only the cells are shared out. */
#pragma omp parallel
    for (int generation = 0; generation < generations; generation++) {
        /* This loop's barrier keeps the old cells until their neighbours have read them. */
#pragma omp for
        for (int i = 0; i < count; i++)
            scratch[i] = rule(cells[(i + count - 1) % count], cells[i], cells[(i + 1) % count]);

            /* This one's keeps the next generation from reading a cell that is not yet copied. */
#pragma omp for
        for (int i = 0; i < count; i++)
            cells[i] = scratch[i];
    }
}
