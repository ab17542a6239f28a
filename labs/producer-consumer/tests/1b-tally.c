/* Task 1 under many schedules, which also finds the races that one order of turns hides. */
#include "checkers/core/failures.h"
#include "checkers/threads/schedules.h"
#include "generator.h"
#include "visits.h"

TASK(1);
CHECKER(threads);

static long larger(long left, long right)
{
    return left > right ? left : right;
}

/* Two tallies at once. Their sums are too long for a double to hold exactly. */
static void expect_long_lives(void)
{
    enum {
        VALUES = 5003
    };
    const long base = 1L << 50;
    check_trying("adding %d values of about %ld to one tally, and their negatives to another",
                 VALUES, base);
    struct tally *rising = new_tally();
    struct tally *falling = new_tally();
    long sum = 0;
    for (long value = base + 1; value <= base + VALUES; value++) {
        tally_add(rising, value);
        tally_add(falling, -value);
        sum += value;
    }
    expect_totals(tally_read(rising), VALUES, sum, base + VALUES);
    expect_totals(tally_read(falling), VALUES, -sum, -base - 1);
    tally_destroy(rising);
    tally_destroy(falling);
}

TEST(tally_totals, 6, "totals are right, and belong together, however the threads interleave")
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
    if (schedules_number() == 20)
        expect_long_lives();
}

TEST(tally_failed_calls, 1, "tally_create gives a sound tally, or NULL if there is no memory")
{
    schedules_set_count(20);
    while (failures_next()) {
        check_trying("making a tally, and using it on two threads");
        struct visit visit = {.tally = tally_create(), .value = 7};
        const bool failed = failures_stop();
        CHECK(visit.tally || failed, "tally_create returned NULL, although no call had failed");
        if (!visit.tally)
            continue;
        struct actor *adder = actor_start("adder", add, &visit);
        read_totals(&visit);
        add(&visit);
        actor_join(adder);
        expect_totals(tally_read(visit.tally), 2, 14, 7);
        tally_destroy(visit.tally);
    }
}
