/* Task 1 under Helgrind. It reports two accesses that nothing orders, whether or not they overlap
 * in time. So the threads here take turns, by means that it cannot see, and every run is the same.
 */
#include "checkers/threads/actors.h"
#include "generator.h"
#include "visits.h"

TASK(1);
CHECKER(helgrind);

/* Runs first to its end, then second, on two threads that are told nothing of each other. Returns
 * the totals afterwards. */
static struct totals take_turns(void (*first)(void *), void (*second)(void *), struct visit *visits)
{
    struct tally *tally = visits[0].tally = visits[1].tally = new_tally();
    struct actor *one = actor_start("thread 1", first, &visits[0]);
    actors_settle();
    struct actor *two = actor_start("thread 2", second, &visits[1]);
    actors_settle();
    actor_join(one);
    actor_join(two);
    const struct totals totals = tally_read(tally);
    tally_destroy(tally);
    return totals;
}

TEST(tally_helgrind, 8, "Helgrind finds no data race in the tally")
{
    struct generator numbers = {check_seed()};
    const long smaller = 1 + generator_below(&numbers, 999);
    const long larger = smaller + 1 + generator_below(&numbers, 999);
    struct visit visits[2] = {{.value = smaller}, {.value = larger}};
    check_trying("adding to a tally and reading it, on two threads that take turns");
    expect_totals(take_turns(add, add, visits), 2, smaller + larger, larger);
    take_turns(add, read_totals, visits);
    expect_totals(visits[1].seen, 1, smaller, smaller);
    take_turns(read_totals, add, visits);
    expect_totals(visits[0].seen, 0, 0, 0);
}
