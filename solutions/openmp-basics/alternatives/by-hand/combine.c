/* Task 3: loops whose threads need each other's results. */
#include "combine.h"

#include <limits.h>

static void add(struct summary *total, struct summary part)
{
    total->sum += part.sum;
    total->least = part.least < total->least ? part.least : total->least;
    total->greatest = part.greatest > total->greatest ? part.greatest : total->greatest;
}

struct summary summarise(int count, long (*sample)(int i))
{
    struct summary summary = {0, LONG_MAX, LONG_MIN};

#pragma omp parallel
    {
        struct summary own = {0, LONG_MAX, LONG_MIN};
#pragma omp for nowait
        for (int i = 0; i < count; i++) {
            const long value = sample(i);
            add(&own, (struct summary){value, value, value});
        }
#pragma omp critical
        add(&summary, own);
    }
    return summary;
}

void evolve(int *cells, int *scratch, int count, int generations,
            int (*rule)(int left, int middle, int right))
{
#pragma omp parallel
    {
        /* Each thread swaps pointers of its own, so a generation needs only one barrier. */
        int *from = cells;
        int *to = scratch;
        for (int generation = 0; generation < generations; generation++) {
#pragma omp for nowait
            for (int i = 0; i < count; i++)
                to[i] = rule(from[(i + count - 1) % count], from[i], from[(i + 1) % count]);
#pragma omp barrier
            int *const made = to;
            to = from;
            from = made;
        }
#pragma omp single
        for (int i = 0; from != cells && i < count; i++)
            cells[i] = from[i];
    }
}
