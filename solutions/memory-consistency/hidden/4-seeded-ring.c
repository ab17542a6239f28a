/* Task 4 with other capacities. */
#include "tests/rings.h"

TASK(4);
CHECKER(threads);

TEST(ring_in_order, 5, "a ring of any capacity keeps its items in order")
{
    schedules_set_count(2);
    struct generator numbers = {check_seed()};
    expect_fifo(1, &numbers);
    expect_fifo(4 + (int)generator_below(&numbers, 20), &numbers);
    expect_fifo(300 + (int)generator_below(&numbers, 800), &numbers);
}

TEST(ring_hands_over, 9, "a ring of any capacity hands each message over")
{
    schedules_set_count(300);
    expect_handover(1 + (int)(check_seed() % 6));
}

TEST(ring_reuses, 8, "a ring of any capacity uses its slots again safely")
{
    schedules_set_count(300);
    expect_reuse(1 + (int)(check_seed() % 5));
}
