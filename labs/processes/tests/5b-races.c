/* The sum by threads, under a checker that sees every access to memory. */
#include "check.h"
#include "checkers/threads/schedules.h"
#include "generator.h"
#include "threaded.h"
#include "wrappers.h" /* Nothing is watched here, but the linker needs its functions. */

TASK(5);
CHECKER(threads);

static long own_index(long index, void *context)
{
    (void)context;
    return index;
}

static void plain_add(long *total, long part)
{
    *total += part;
}

static void expect_sum(long count, int workers)
{
    const long expected = count * (count - 1) / 2;
    check_trying("summing %ld terms with %d workers, where each term is its index", count, workers);
    const long sum = sum_by_threads(&(struct series){count, own_index, NULL}, workers, plain_add);
    CHECK(sum == expected, "expected the sum %ld, got %ld", expected, sum);
}

TEST(threads_race, 2, "the threads change nothing that they share without a lock")
{
    schedules_set_count(50);
    struct generator numbers = {check_seed()};
    expect_sum(10 + generator_below(&numbers, 30), 3);
    expect_sum(10, MOST_WORKERS);
}
