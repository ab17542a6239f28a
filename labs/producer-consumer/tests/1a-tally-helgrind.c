/* Task 1 under Helgrind. It reports two accesses that nothing orders, whether or not they overlap
 * in time. So the threads here take turns, by means that it cannot see, and every run is the same.
 */
#include "check.h"
#include "checkers/threads/actors.h"
#include "tally.h"

TASK(1);
CHECKER(helgrind);

struct visit {
    struct tally *tally;
    long value;
    struct totals seen;
};

static void add(void *argument)
{
    const struct visit *visit = argument;
    tally_add(visit->tally, visit->value);
}

static void read_totals(void *argument)
{
    struct visit *visit = argument;
    visit->seen = tally_read(visit->tally);
}

/* Runs first to its end, then second, on two threads that are told nothing of each other. */
static void take_turns(void (*first)(void *), void (*second)(void *), struct visit visits[2])
{
    visits[0].tally = visits[1].tally = tally_create();
    CHECK(visits[0].tally, "tally_create returned NULL");
    struct actor *one = actor_start("thread 1", first, &visits[0]);
    actors_settle();
    struct actor *two = actor_start("thread 2", second, &visits[1]);
    actors_settle();
    actor_join(one);
    actor_join(two);
}

static void expect_totals(struct totals got, long count, long sum, long largest)
{
    CHECK(got.count == count && got.sum == sum && got.largest == largest,
          "expected count %ld, sum %ld, largest %ld\n     got count %ld, sum %ld, largest %ld",
          count, sum, largest, got.count, got.sum, got.largest);
}

TEST(tally_two_adders, 8, "two threads add to a tally without a data race")
{
    static const long pairs[][2] = {{3, 8}, {8, 3}, {-9, -4}};
    for (int i = 0; i < 3; i++) {
        const long first = pairs[i][0];
        const long second = pairs[i][1];
        struct visit visits[2] = {{.value = first}, {.value = second}};
        check_trying("adding %ld on one thread and %ld on another", first, second);
        take_turns(add, add, visits);
        expect_totals(tally_read(visits[0].tally), 2, first + second,
                      first > second ? first : second);
        tally_destroy(visits[0].tally);
    }
    check_trying("adding on two threads");
}

TEST(tally_reader, 7, "one thread reads a tally that another adds to, without a data race")
{
    struct visit visits[2] = {{.value = 5}, {.value = 5}};
    check_trying("adding 5 on one thread and reading on another");
    take_turns(add, read_totals, visits);
    expect_totals(visits[1].seen, 1, 5, 5);
    tally_destroy(visits[0].tally);

    take_turns(read_totals, add, visits);
    expect_totals(visits[0].seen, 0, 0, 0);
    tally_destroy(visits[0].tally);
}
