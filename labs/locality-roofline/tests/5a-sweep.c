/* The results of sweep. */
#include "sweeping.h"

TASK(5);
CHECKER(plain);

TEST(sweep_results, 3, "a sweep sets the inner cells, and no others, for every shape")
{
    try_awkward_shapes(&sweeping);
}
