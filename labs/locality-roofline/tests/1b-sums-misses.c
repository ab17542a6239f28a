/* The misses of column_sums. */
#include "costs.h"
#include "summing.h"

TASK(1);
CHECKER(cachegrind);

TEST(sums_misses, 13, "column sums fetch each line about once")
{
    try_awkward_shapes(&summing, GUARDED);
    check_misses(&summing, SUMS_ROWS, SUMS_COLUMNS, L1, SUMS_MISSES_PER_LINE, "");
}
