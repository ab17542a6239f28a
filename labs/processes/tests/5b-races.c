/* The sum by threads, under a checker that sees every access to memory. */
#include "check.h"
#include "checkers/threads/schedules.h"
#include "generator.h"
#include "spy.h" /* Nothing is watched here, but the linker needs its functions. */
#include "threaded.h"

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

TEST(threads_race, 2, "the threads change nothing that they share without a lock")
{
    schedules_set_count(50);
    struct generator numbers = {check_seed()};
    const long count = 10 + generator_below(&numbers, 30);
    const long expected = count * (count - 1) / 2;
    check_trying("summing %ld terms with 3 workers, where each term is its index", count);
    const long sum = sum_by_threads(&(struct series){count, own_index, NULL}, 3, plain_add);
    CHECK(sum == expected, "expected the sum %ld, got %ld", expected, sum);
}
