/* The misses of combine. */
#include "combining.h"
#include "costs.h"

TASK(2);
CHECKER(cachegrind);

TEST(fuse_misses, 13, "only the five arrays come from memory, once each")
{
    try_awkward_shapes(&combining, GUARDED);
    check_misses(&combining, 1, FUSE_COUNT, L2, FUSE_MISSES_PER_LINE, "");
}
