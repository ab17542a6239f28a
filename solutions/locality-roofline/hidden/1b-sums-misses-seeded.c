/* The misses of column_sums, once it is right on seeded shapes, and on shapes nearby. */
#include "nearby.h"
#include "shapes.h"
#include "tests/summing.h"

TASK(1);
CHECKER(cachegrind);

TEST(sums_misses, 13, "column sums fetch each line about once")
{
    try_seeded_shapes(&summing, GUARDED);
    check_misses(&summing, SUMS_ROWS, SUMS_COLUMNS, L1, SUMS_MISSES_PER_LINE, "");
    check_nearby(&summing, SUMS_ROWS, SUMS_COLUMNS, L1, SUMS_MISSES_PER_LINE);
}
