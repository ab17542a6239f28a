/* Task 4: the ring, on one thread and then between two. */
#include "checkers/core/failures.h"
#include "checkers/threads/counters.h"
#include "rings.h"

TASK(4);
CHECKER(threads);

TEST(ring_in_order, 5, "a ring holds exactly its capacity, and items leave in the order they came")
{
    static const int capacities[] = {1, 2, 3, 8, 257};
    schedules_set_count(1);
    struct generator numbers = {check_seed()};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++)
        expect_fifo(capacities[i], &numbers);
}

TEST(ring_hands_over, 9, "the consumer sees each item, and all that the producer wrote before it")
{
    schedules_set_count(300);
    expect_handover(1 + (int)(check_seed() % 3));
}

TEST(ring_reuses, 8, "the producer writes a slot or a message again only when the consumer is done")
{
    schedules_set_count(300);
    expect_reuse(1 + (int)(check_seed() % 3));
}

enum {
    ITEMS_IN_A_ROUND = 24 /* Whole laps of a ring of 3, even if it has spare slots. */
};

static bool pass_items(void *argument)
{
    struct line *line = argument;
    void *item = NULL;
    for (int i = 0; i < ITEMS_IN_A_ROUND; i++)
        if (!ring_put(line->ring, line) || !ring_take(line->ring, &item) || item != line)
            return false;
    return true;
}

static void keep_full(void *argument, long rounds)
{
    struct line *line = argument;
    check_trying("using a ring through which %ld items have passed, so that an index may wrap",
                 rounds * ITEMS_IN_A_ROUND);
    line->put = line->taken = 0;
    expect_passage(line, COUNTERS_ROUNDS * ITEMS_IN_A_ROUND);
}

TEST(ring_lasts, 2, "the ring still works after billions of items")
{
    schedules_set_count(1);
    schedules_allow_steps(2000000);
    check_trying("passing items through a ring of capacity 3");
    struct line line = new_line(3);
    expect_passage(&line, ITEMS_IN_A_ROUND);
    check_trying("passing billions of items through a ring, so that an index may wrap");
    counters_run_ahead(pass_items, keep_full, &line);
    ring_destroy(line.ring);
}

TEST(ring_failed_calls, 4, "ring_create returns NULL if there is no memory, and leaks none")
{
    schedules_set_count(1);
    forbid_locks();
    while (failures_next()) {
        check_trying("making a ring of capacity 3");
        struct line line = {.ring = ring_create(3), .capacity = 3};
        const bool failed = failures_stop();
        CHECK(line.ring || failed, "ring_create returned NULL, although no call had failed.");
        if (line.ring) {
            expect_passage(&line, 5);
            ring_destroy(line.ring);
        }
    }
}
