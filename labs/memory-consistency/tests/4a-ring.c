/* Task 4: the ring, on one thread and then between two. */
#include "rings.h"

TASK(4);
CHECKER(threads);

TEST(ring_in_order, 8, "a ring holds exactly its capacity, and items leave in the order they came")
{
    static const int capacities[] = {1, 2, 3, 8, 257};
    schedules_set_count(1);
    struct generator numbers = {check_seed()};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++)
        expect_fifo(capacities[i], &numbers);
}

TEST(ring_hands_over, 11, "the consumer sees each item, and all that the producer wrote before it")
{
    schedules_set_count(300);
    expect_handover(1 + (int)(check_seed() % 3));
}

TEST(ring_reuses, 11,
     "the producer writes a slot or a message again only when the consumer is done")
{
    schedules_set_count(300);
    expect_reuse(1 + (int)(check_seed() % 3));
}
