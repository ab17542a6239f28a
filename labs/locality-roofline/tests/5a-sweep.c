/* The results of sweep. */
#include "results.h"
#include "sweeping.h"

TASK(5);
CHECKER(plain);

TEST(sweep_results, 3, "a sweep sets the inner cells, and no others, for every shape")
{
    try_results(&sweeping);
    try_shape(&sweeping, WIDE_ROWS, WIDE_COLUMNS, EXACT);
    try_shape(&sweeping, TALL_ROWS, TALL_COLUMNS, EXACT);
    try_huge_shapes(&sweeping, HUGE_LENGTH, HUGE_SIDE);
}
