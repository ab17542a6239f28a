/* Task 3: loops whose threads need each other's results. */
#include "combine.h"

#include <limits.h>

struct summary summarise(int count, long (*sample)(int i))
{
    struct summary summary = {0, LONG_MAX, LONG_MIN};

    /* TODO(task 3): share this loop, so that the threads meet only at its end. */
    for (int i = 0; i < count; i++) {
        const long value = sample(i);
        summary.sum += value;
        if (value < summary.least)
            summary.least = value;
        if (value > summary.greatest)
            summary.greatest = value;
    }
    return summary;
}

void evolve(int *cells, int *scratch, int count, int generations,
            int (*rule)(int left, int middle, int right))
{
    /* TODO(task 3): start one team, and share each generation's cells among it. */
    for (int generation = 0; generation < generations; generation++) {
        for (int i = 0; i < count; i++)
            scratch[i] = rule(cells[(i + count - 1) % count], cells[i], cells[(i + 1) % count]);
        for (int i = 0; i < count; i++)
            cells[i] = scratch[i];
    }
}
