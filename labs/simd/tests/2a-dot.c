/* The results of dot_product. */
#include "dotting.h"

TASK(2);
CHECKER(plain);

TEST(dot_results, 8, "dot products are right at any length and address")
{
    try_awkward_counts(&dotting);
}
