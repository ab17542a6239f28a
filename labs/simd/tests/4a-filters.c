/* The results of the two filters. */
#include "filtering.h"

TASK(4);
CHECKER(plain);

TEST(zero_results, 4, "zero_unless_above is right for any value, length and address")
{
    try_awkward_counts(&zeroing);
}

TEST(keep_results, 4, "keep_above is right for any value, length and address")
{
    try_awkward_counts(&keeping);
}
