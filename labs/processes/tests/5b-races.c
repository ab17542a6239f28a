/* The sum by threads, under a checker that sees every access to memory. */
#include "check.h"
#include "checkers/threads/schedules.h"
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
    check_trying("summing 10 terms with 3 workers, where each term is its index");
    const long sum = sum_by_threads(&(struct series){10, own_index, NULL}, 3, plain_add);
    CHECK(sum == 45, "expected the sum 45, got %ld", sum);
}
