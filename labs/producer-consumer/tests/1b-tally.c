/* Task 1 under many schedules, which also finds the races that one order of turns hides. */
#include "checkers/threads/actors.h"
#include "generator.h"
#include "visits.h"

TASK(1);
CHECKER(threads);

static long larger(long left, long right)
{
    return left > right ? left : right;
}

TEST(tally_totals, 7, "totals are right, and belong together, however the threads interleave")
{
    struct generator numbers = {check_seed()};
    const long unit = 1000000007 + (long)(check_seed() % 1000000007);
    const long first = ((long)generator_below(&numbers, 19) - 9) * unit;
    const long second = ((long)generator_below(&numbers, 19) - 9) * unit;
    struct tally *tally = new_tally();
    struct visit visits[] = {{tally, first, {0}}, {tally, second, {0}}, {tally, 0, {0}}};
    check_trying("adding %ld and %ld on two threads, and reading on a third", first, second);
    struct actor *actors[] = {actor_start("adder 1", add, &visits[0]),
                              actor_start("adder 2", add, &visits[1]),
                              actor_start("reader", read_totals, &visits[2])};
    for (int i = 0; i < 3; i++)
        actor_join(actors[i]);
    expect_totals(tally_read(tally), 2, first + second, larger(first, second));

    /* The reader may have come before, between or after the adders. */
    const struct totals seen = visits[2].seen;
    const long only = seen.sum == first ? first : second;
    if (seen.count == 0)
        expect_totals(seen, 0, 0, 0);
    else if (seen.count == 1)
        expect_totals(seen, 1, only, only);
    else
        expect_totals(seen, 2, first + second, larger(first, second));
    tally_destroy(tally);
}
