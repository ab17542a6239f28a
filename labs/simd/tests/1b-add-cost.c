/* The cost of vector_add. */
#include "adding.h"
#include "costs.h"

TASK(1);
CHECKER(cachegrind);

TEST(add_cost, 17, "arrays are added in vectors")
{
    check_in_vectors(measure_cost(&adding), "Do unaligned arrays go through a vector loop?");
}
