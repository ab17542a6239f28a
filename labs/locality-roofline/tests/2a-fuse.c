/* The results of combine. */
#include "combining.h"
#include "results.h"

TASK(2);
CHECKER(plain);

TEST(fuse_results, 2, "E = D + (A + B) * C is right for every length")
{
    try_results(&combining);
    try_shape(&combining, 1, FUSE_COUNT, EXACT);
    start_huge_shape(&combining, 1, HUGE_LENGTH);
}
