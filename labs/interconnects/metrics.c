/* Task 2. Degree, diameter, bisection width and connectivity. */
#include "metrics.h"

struct metrics network_metrics(struct network network)
{
    /* TODO(task 2): find each topology's formulas, then correct them for small and odd sizes. */
    (void)network;
    return (struct metrics){.degree = 0, .diameter = 0, .bisection = 0, .connectivity = 0};
}
