/* The cost of dot_product. */
#include "costs.h"
#include "dotting.h"

TASK(2);
CHECKER(cachegrind);

TEST(dot_cost, 12, "the dot product works in vectors")
{
    check_in_vectors(measure_cost(&dotting),
                     "Keep the sums in a vector, and add its lanes only once, after the loop.");
}
