/* The results of column_sums, on seeded shapes. */
#include "shapes.h"
#include "tests/summing.h"

TASK(1);
CHECKER(plain);

TEST(sums_results, 2, "column sums are right for every shape")
{
    try_seeded_shapes(&summing, EXACT);
}
