/* Task 2: the counters' totals, their contended writes, and their memory. */
#include "tests/counters-trials.h"

TASK(2);
CHECKER(memory);

TEST(counters_totals, 5, "the totals are right, and can be read while threads add")
{
    try_counters_totals();
}

TEST(counters_padded, 8, "threads keep off each other's lines, for at least one start of the heap")
{
    check_apart_somewhere(MAX_ADDERS);
}

TEST(counters_aligned, 12, "threads keep off each other's lines, wherever malloc starts a block")
{
    try_counters_aligned();
}

TEST(counters_budget, 5, "the padding stays within the memory budget")
{
    try_counters_budget();
}
