/* Task 3: the histogram's counts, its contended writes, and its speedup. */
#include "tests/histogram-trials.h"

TASK(3);
CHECKER(memory);

TEST(histogram_counts, 3, "every value is counted once, by a team of any size")
{
    try_histogram_counts();
    try_histogram_larger();
}

TEST(histogram_many_bins, 10, "threads share the values, but few lines, when there are many bins")
{
    check_cost(HISTOGRAM_MOST_BINS);
}

TEST(histogram_few_bins, 15, "the same holds when a thread's bins fill only a line or two")
{
    try_histogram_few_bins();
}
