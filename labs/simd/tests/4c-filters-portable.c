/* The results of the two filters on a machine without AVX2. */
#include "filter-limits.h"
#include "filtering.h"
#include "results.h"

TASK(4);
CHECKER(portable);

TEST(zero_portable, 1, "zero_unless_above is right without AVX2 too")
{
    try_results(&zeroing);
    try_limits(&zeroing);
    try_huge_count(&zeroing);
}

TEST(keep_portable, 1, "keep_above is right without AVX2 too")
{
    try_results(&keeping);
    try_limits(&keeping);
    try_huge_count(&keeping);
}
