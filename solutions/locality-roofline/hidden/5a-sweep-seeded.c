/* The results of sweep, on seeded shapes. */
#include "shapes.h"
#include "tests/sweeping.h"

TASK(5);
CHECKER(plain);

TEST(sweep_results, 3, "a sweep sets the inner cells, and no others, for every shape")
{
    try_seeded_shapes(&sweeping, EXACT);
}
