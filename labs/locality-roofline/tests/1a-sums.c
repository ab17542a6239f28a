/* The results of column_sums. */
#include "summing.h"

TASK(1);
CHECKER(plain);

TEST(sums_results, 2, "column sums are right for every shape")
{
    try_awkward_shapes(&summing);
}
