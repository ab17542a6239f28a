/* The results of vector_add on a machine without AVX2. */
#include "adding.h"
#include "results.h"

TASK(1);
CHECKER(portable);

TEST(add_portable, 2, "sums are right without AVX2 too")
{
    try_results(&adding);
    try_huge_count(&adding);
}
