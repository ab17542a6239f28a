/* The results of vector_add. */
#include "adding.h"
#include "results.h"

TASK(1);
CHECKER(plain);

TEST(add_results, 6, "sums are right at any length and address, and stay inside the arrays")
{
    try_results(&adding);
    try_huge_count(&adding);
}
