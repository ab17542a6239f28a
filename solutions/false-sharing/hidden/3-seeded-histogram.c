/* Task 3: the shipped trials, and others of seeded sizes. */
#include "tests/histogram-trials.h"

TASK(3);
CHECKER(memory);

static void check_seeded_counts(void)
{
    struct generator numbers = {check_seed()};
    const size_t count = 100 + generator_below(&numbers, 500);
    const int bin_count = 1 + (int)generator_below(&numbers, HISTOGRAM_MOST_BINS);
    const int threads = 3 + (int)generator_below(&numbers, 8);
    check_trying("counting %zu values into %d bins on %d threads", count, bin_count, threads);
    memory_grant_threads(threads, threads);
    run((struct trial){count, bin_count, 0}, false);
}

/* The counts move a little with the size, so an answer that just meets the targets on the shipped
 * sizes is allowed twice as much here. */
static void check_seeded_cost(int bin_count)
{
    struct generator numbers = {check_seed()};
    const int threads = 4 + (int)generator_below(&numbers, 4);
    const size_t count = (size_t)threads * VALUES_PER_THREAD + generator_below(&numbers, 1000);
    check_trying("counting %zu values into %d bins on %d threads", count, bin_count, threads);
    memory_use_threads(threads);
    const struct memory_counts counts = run((struct trial){count, bin_count, 0}, true);

    const long share = (long)count / threads * HISTOGRAM_SHARE_PERCENT / 100 / 2;
    CHECK(memory_threads_sharing(&counts, share) >= threads,
          "Expected every thread to read %ld values or more.\n%s", share, memory_work_picture());
    const long allowed = 2L * HISTOGRAM_CONTENDED_WRITES_PER_BIN * threads * bin_count;
    CHECK(counts.contended_writes <= allowed, "Expected at most %ld contended writes, got %ld.\n%s",
          allowed, counts.contended_writes, memory_contention_picture());
}

TEST(histogram_counts, 3, "every value is counted once, by a team of any size")
{
    try_histogram_counts();
    check_seeded_counts();
}

TEST(histogram_many_bins, 10, "threads share the values, but few lines, when there are many bins")
{
    check_cost(HISTOGRAM_MOST_BINS);
    check_seeded_cost(HISTOGRAM_MOST_BINS);
}

TEST(histogram_few_bins, 15, "the same holds when a thread's bins fill only a line or two")
{
    try_histogram_few_bins();
    check_seeded_cost(4 + (int)(generator_mix(check_seed()) % 9));
}
