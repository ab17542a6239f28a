/* The misses of sweep, in two steps. */
#include "costs.h"
#include "sweeping.h"

TASK(5);
CHECKER(cachegrind);

static void check_both_grids(enum level level)
{
    try_awkward_shapes(&sweeping, GUARDED);
    check_misses(&sweeping, WIDE_ROWS, WIDE_COLUMNS, level, SWEEP_MISSES_PER_LINE, "");
    check_misses(&sweeping, TALL_ROWS, TALL_COLUMNS, level, SWEEP_MISSES_PER_LINE,
                 "This is the tall grid; the wide one passed. Do you use all of each line that you "
                 "fetch?\n");
}

TEST(sweep_l2_misses, 14, "a sweep fetches each line from memory about once")
{
    check_both_grids(L2);
}

TEST(sweep_l1_misses, 8, "a sweep fetches each line into L1 about once")
{
    check_both_grids(L1);
}
