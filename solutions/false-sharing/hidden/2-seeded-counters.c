/* Task 2: the shipped trials, and teams of seeded sizes. */
#include "tests/counters-trials.h"

TASK(2);
CHECKER(memory);

/* From 4 to 7, between the shipped teams. */
static int seeded_team(void)
{
    return 4 + (int)(generator_mix(check_seed()) % 4);
}

static void check_seeded_totals(void)
{
    const int threads = seeded_team();
    check_trying("adding to counters for %d threads", threads);
    struct counters *counters = create(threads);
    add_together(counters, threads, 3);
    counters_destroy(counters);
}

TEST(counters_totals, 3, "the totals are right, and can be read while threads add")
{
    try_counters_totals();
    check_seeded_totals();
}

TEST(counters_padded, 8, "threads keep off each other's lines, for at least one start of the heap")
{
    check_apart_somewhere(MAX_ADDERS);
    check_apart_somewhere(seeded_team());
}

TEST(counters_aligned, 12, "threads keep off each other's lines, wherever malloc starts a block")
{
    try_counters_aligned();
    check_apart_everywhere(seeded_team());
}

TEST(counters_budget, 5, "the padding stays within the memory budget")
{
    try_counters_budget();
    check_budget(9 + (int)(generator_mix(check_seed()) % 1000));
}
