/* Task 2 at sizes that would take too long under many schedules. One thread makes every call. */
#include "calls.h"
#include "checkers/core/huge.h"

TASK(2);
CHECKER(plain);

enum {
    QUEUES = 5003,
    ITEMS = 100003,
    LARGEST_CAPACITY = 1000000,
    ACCESSES_FOR_AN_ITEM = 60
};

static void expect_many_queues(void)
{
    static struct queue *queues[QUEUES];
    check_trying("using %d queues at once, and destroying each with an item still in it", QUEUES);
    for (int i = 0; i < QUEUES; i++) {
        queues[i] = new_queue(2);
        expect_put(queues[i], i);
        expect_put(queues[i], -i);
    }
    for (int i = 0; i < QUEUES; i++) {
        expect_get(queues[i], i);
        queue_destroy(queues[i]);
    }
}

/* Fills the queue, and keeps it full while so many items are taken. */
static void expect_passage(long capacity)
{
    check_trying("filling a queue of capacity %ld, then passing %d items through it", capacity,
                 ITEMS);
    const long first = seeded_item(1);
    struct queue *queue = new_queue((size_t)capacity);
    for (long i = 0; i < capacity + ITEMS; i++) {
        if (i >= capacity)
            expect_get(queue, first + i - capacity);
        expect_put(queue, first + i);
    }
    queue_destroy(queue);
}

TEST(large_queue, 2, "any number of queues, of any size, hold their items and are freed whole")
{
    expect_many_queues();
    expect_passage(3);

    /* A queue that moves all its items at every call is slow, but not wrong. */
    huge_pass_after((long)ACCESSES_FOR_AN_ITEM * LARGEST_CAPACITY);
    expect_passage(LARGEST_CAPACITY);
}
