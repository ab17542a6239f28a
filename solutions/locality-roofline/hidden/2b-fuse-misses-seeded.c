/* The misses of combine, once it is right on seeded shapes, and on shapes nearby. */
#include "nearby.h"
#include "shapes.h"
#include "tests/combining.h"

TASK(2);
CHECKER(cachegrind);

TEST(fuse_misses, 13, "only the five arrays come from memory, once each")
{
    try_seeded_shapes(&combining, GUARDED);
    check_misses(&combining, 1, FUSE_COUNT, L2, FUSE_MISSES_PER_LINE, "");
    check_nearby(&combining, 1, FUSE_COUNT, L2, FUSE_MISSES_PER_LINE);
}
