/* The results of combine. */
#include "combining.h"

TASK(2);
CHECKER(plain);

TEST(fuse_results, 2, "E = D + (A + B) * C is right for every length")
{
    try_awkward_shapes(&combining);
}
