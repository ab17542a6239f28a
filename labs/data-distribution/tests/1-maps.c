/* Task 1. Every small distribution, element by element, and some elements of very large ones. */
#include "large.h"

TASK(1);
CHECKER(plain);

enum {
    LONGEST = 32
};

static void expect_pattern(enum pattern pattern)
{
    expect_line((struct distribution){pattern, 9, 4, 2}); /* The picture in README.md. */
    expect_small_lines(pattern, LONGEST);
    expect_line((struct distribution){pattern, 1009, MAX_RANKS, 7});
}

TEST(block_maps, 8, "BLOCK is right for every small n and p")
{
    expect_pattern(BLOCK);
}

TEST(cyclic_maps, 6, "CYCLIC is right for every small n and p")
{
    expect_pattern(CYCLIC);
}

TEST(block_cyclic_maps, 12, "BLOCK_CYCLIC is right for every small n, p and b")
{
    expect_pattern(BLOCK_CYCLIC);
}

TEST(large_maps, 9, "all three are right past 2^31 elements, where a loop is too slow")
{
    expect_large_lines();

    /* Every number is at its limit. */
    struct generator numbers = {check_seed()};
    expect_large_line(
        (struct distribution){BLOCK_CYCLIC, INT64_C(1) << 50, 1 << 20, INT64_C(1) << 40}, &numbers);
}
