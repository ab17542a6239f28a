/* The results of column_sums. */
#include "results.h"
#include "summing.h"

TASK(1);
CHECKER(plain);

TEST(sums_results, 2, "column sums are right for every shape")
{
    try_results(&summing);
    try_shape(&summing, SUMS_ROWS, SUMS_COLUMNS, EXACT);
    try_huge_shapes(&summing, HUGE_LENGTH, HUGE_LENGTH);
}
