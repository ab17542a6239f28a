/* Task 4: the filled cells, the contended writes, and the balance. */
#include "tests/fill-trials.h"

TASK(4);
CHECKER(memory);

TEST(fill_cells, 5, "every cell is computed once, by a team of any size")
{
    try_fill_cells();
    try_fill_larger();
}

TEST(fill_aligned, 7, "threads are balanced and share few lines, if the array starts a line")
{
    check_cost(0);
}

TEST(fill_anywhere, 8, "the same holds wherever the array starts")
{
    try_fill_anywhere();
}
