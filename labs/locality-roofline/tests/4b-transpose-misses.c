/* The misses of transpose, in two steps. */
#include "costs.h"
#include "turning.h"

TASK(4);
CHECKER(cachegrind);

TEST(transpose_misses, 14, "a large transpose misses little")
{
    try_awkward_shapes(&turning, GUARDED);
    check_misses(&turning, PRIME_ROWS, PRIME_COLUMNS, L1, TRANSPOSE_MISSES_PER_LINE, "");
}

TEST(transpose_conflicts, 8, "it misses little when the side is a power of two")
{
    try_awkward_shapes(&turning, GUARDED);
    check_misses(&turning, CONFLICT_SIDE, CONFLICT_SIDE, L1, TRANSPOSE_MISSES_PER_LINE, "");
}
