/* The results of dot_product. */
#include "dotting.h"
#include "results.h"

TASK(2);
CHECKER(plain);

TEST(dot_results, 6, "dot products are right at any length and address")
{
    try_results(&dotting);
    try_infinite_terms();
    try_huge_count(&dotting);
}
