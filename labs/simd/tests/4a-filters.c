/* The results of the two filters. */
#include "filter-limits.h"
#include "filtering.h"
#include "results.h"

TASK(4);
CHECKER(plain);

TEST(zero_results, 3, "zero_unless_above is right for any value, length and address")
{
    try_results(&zeroing);
    try_limits(&zeroing);
    try_huge_count(&zeroing);
}

TEST(keep_results, 3, "keep_above is right for any value, length and address")
{
    try_results(&keeping);
    try_limits(&keeping);
    try_huge_count(&keeping);
}
