/* The results of dot_product on a machine without AVX2. */
#include "dotting.h"
#include "results.h"

TASK(2);
CHECKER(portable);

TEST(dot_portable, 2, "dot products are right without AVX2 too")
{
    try_results(&dotting);
    try_infinite_terms();
    try_huge_count(&dotting);
}
